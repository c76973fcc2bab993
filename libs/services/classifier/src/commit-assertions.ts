import { randomUUID } from 'node:crypto';
import {
  type AssertionContent,
  type CandidateId,
  type Event,
  type IngestionId,
  MemoryId,
  type Quarantine,
} from '#contracts';
import { type AddedAssertion, memoryEventsOf, recordedAssertion } from '#domain';
import { type ProfileTransaction, putInQuarantine } from '#store';

export interface NewAssertion {
  readonly ingestionId: IngestionId;
  readonly candidateId: CandidateId;
  readonly content: AssertionContent;
  readonly quarantine: Quarantine | null;
}

/**
 * Makes memories of statements, by whichever way they came in. It judges repeats and conflicts on
 * the topics as they stand under the profile's lock, and returns the events to append.
 */
export async function memoryEventsFor(
  transaction: ProfileTransaction,
  assertions: readonly NewAssertion[],
): Promise<Event[]> {
  const added = assertions
    .filter(({ quarantine }) => quarantine === null)
    .map(({ ingestionId, candidateId, content }, index): AddedAssertion => {
      const id = MemoryId.parse(randomUUID());
      transaction.vault.put(id, content, [
        candidateId,
        ...content.sources.map(({ messageId }) => messageId),
      ]);
      const recorded = { version: transaction.version + index + 1, recordedAt: transaction.now };
      return { ...recordedAssertion(id, content, recorded), ingestionId };
    });
  return [
    ...memoryEventsOf(await transaction.assertions.relatedTo(added), added),
    ...assertions.flatMap(({ quarantine, ...assertion }) =>
      quarantine ? putInQuarantine(transaction, { ...assertion, quarantine }) : [],
    ),
  ];
}
