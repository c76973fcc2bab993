import { randomUUID } from 'node:crypto';
import {
  type AssertionContent,
  type CandidateId,
  type Event,
  type IngestionId,
  MemoryId,
  type Quarantine,
} from '#contracts';
import type { ProfileTransaction } from './profile-view.js';

export interface Suspect {
  readonly ingestionId: IngestionId;
  readonly candidateId?: CandidateId;
  readonly content: AssertionContent;
  readonly quarantine: Quarantine;
}

/** Puts an assertion in the vault, and returns the event that makes it a quarantined memory. */
export function putInQuarantine(
  { vault }: ProfileTransaction,
  { ingestionId, candidateId, content, quarantine }: Suspect,
): Event {
  const id = MemoryId.parse(randomUUID());
  const cited = content.sources.map(({ messageId }) => messageId);
  vault.put(id, content, candidateId ? [candidateId, ...cited] : cited);
  const { origin, classification } = content;
  const asserted = { memoryId: id, assertionId: id, memoryType: classification.type, origin };
  return { type: 'memory.quarantined', data: { ingestionId, ...asserted, ...quarantine } };
}
