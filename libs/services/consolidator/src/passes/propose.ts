import { randomUUID } from 'node:crypto';
import {
  CandidateId,
  IngestionId,
  type MemoryId,
  type Producer,
  type ProposalContent,
  type Usage,
} from '#contracts';
import {
  chainOfDerived,
  CONSOLIDATION_VERSION,
  type Derived,
  gistOf,
  groupBy,
  isInPlay,
  placeDerived,
} from '#domain';
import { NO_USAGE } from '#models';
import type { ProfileTransaction, Run } from '#store';
import type { Effect } from '../pass.js';

export const BY_RULES: Producer = { model: 'rules', prompt: CONSOLIDATION_VERSION };

/** Of a chain's assertions. What was undone is the last of them, since nothing follows it. */
const EARLIER: number = 60;

export interface Proposal extends Derived {
  readonly producer: Producer;
  /** The memories that a model saw as it wrote this, and may have taken words from. */
  readonly shown?: readonly MemoryId[];
  readonly isTainted?: boolean;
}

/** Hands derivations to the verifier. Of several for one chain, the first is taken. */
export function proposing(
  proposals: readonly Proposal[],
  run: Run,
  usage: Usage = NO_USAGE,
): Effect {
  const distinct = [...groupBy(proposals, chainOfDerived).values()].map(([first]) => first);
  return {
    usage,
    async commit(transaction) {
      const begun: IngestionId[] = [];
      for (const alike of groupBy(distinct, ({ producer }) => producer.prompt).values()) {
        const candidates: CandidateId[] = [];
        for (const proposal of alike) {
          const id = await put(transaction, proposal, run);
          if (id) candidates.push(id);
        }
        if (candidates.length === 0) continue;
        const ingestionId = IngestionId.parse(randomUUID());
        const proposed = { of: null, candidates, unread: [], failure: null };
        await transaction.append([
          {
            type: 'ingestion.accepted',
            data: { ingestionId, accepted: 0, duplicates: 0, skipped: 0, follows: [] },
          },
          {
            type: 'candidates.proposed',
            data: {
              ingestionId,
              ...proposed,
              derived: true,
              producer: alike[0].producer,
              usage: NO_USAGE,
            },
          },
        ]);
        begun.push(ingestionId);
      }
      return begun;
    },
  };
}

/** Null if its evidence has gone since it was planned, or it adds nothing to its chain. */
async function put(
  { memories, messages, vault }: ProfileTransaction,
  proposal: Proposal,
  run: Run,
): Promise<CandidateId | null> {
  const { evidence, shown = [], isTainted } = proposal;
  const cited = proposal.candidate.citations.map(({ messageId }) => messageId);
  const latest = cited[0] && (await messages.load([cited[0]])).find(cited[0]);
  const chain = chainOfDerived(proposal);
  const placed =
    latest && placeDerived(proposal, latest.said.at, await memories.latestOf(chain, EARLIER));
  if (!placed) return null;
  const seen = await memories.load([...evidence, ...shown]);
  if (!evidence.every((id) => seen.some((span) => span.id === id && isInPlay(span)))) return null;

  const id = CandidateId.parse(randomUUID());
  const { candidate, kind, at } = placed;
  const restsOn = evidence.map((memoryId) => ({ memoryId }));
  const content: ProposalContent = {
    candidate,
    given: null,
    derivation: { kind, consolidationId: run.id, restsOn, isTainted, chain, at },
  };
  vault.put(id, content, [
    ...new Set([...cited, ...evidence, ...seen.map((span) => gistOf(span).wording.id)]),
  ]);
  return id;
}
