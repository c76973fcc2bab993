import { randomUUID } from 'node:crypto';
import {
  type AssertionContent,
  type CandidateId,
  type Event,
  type IngestionId,
  MemoryId,
} from '#contracts';
import { byChain, changesTo, groupBy, type RecordedAssertion, recordedAssertion } from '#domain';
import type { ProfileTransaction } from '#store';

export interface NewAssertion {
  readonly ingestionId: IngestionId;
  readonly candidateId: CandidateId;
  readonly content: AssertionContent;
}

type Added = RecordedAssertion & { readonly ingestionId: IngestionId };

/**
 * The one place where memories are made, by whichever way they came in. It judges repeats and
 * conflicts on the topics as they stand under the profile's lock, and returns the events to append.
 */
export async function memoryEventsFor(
  transaction: ProfileTransaction,
  assertions: readonly NewAssertion[],
): Promise<Event[]> {
  const added = assertions.map(({ ingestionId, candidateId, content }, index): Added => {
    const id = MemoryId.parse(randomUUID());
    transaction.vault.put(id, content, [
      candidateId,
      ...content.sources.map(({ messageId }) => messageId),
    ]);
    const recorded = { version: transaction.version + index + 1, recordedAt: transaction.now };
    return { ...recordedAssertion(id, content, recorded), ingestionId };
  });
  const stored = await transaction.assertions.relatedTo(added);
  const chains = byChain(stored);
  const changes = [...groupBy(added, ({ said }) => said.chain)].map(([chain, own]) =>
    changesTo(chains.get(chain) ?? [], own),
  );

  const addedOne = finderOf(added);
  const storedOne = finderOf(stored);
  const placedOne = finderOf(
    changes
      .flatMap(({ placed }) => placed)
      .map(({ assertionId: id, memoryId }) => ({ id, memoryId })),
  );
  return [
    // First and in order, so that each gets the version by which the fold has ranked it.
    ...added.map((assertion) =>
      asserted(assertion, placedOne(assertion.id).memoryId, assertion.ingestionId),
    ),
    ...changes
      .flatMap(({ parted }) => parted)
      .map(({ memoryId, cause }) =>
        asserted(storedOne(memoryId), memoryId, addedOne(cause).ingestionId),
      ),
    ...changes
      .flatMap(({ superseded }) => superseded)
      .map(({ cause, ...change }): Event => ({
        type: 'memory.superseded',
        data: { ingestionId: addedOne(cause).ingestionId, ...change },
      })),
  ];
}

function asserted(
  { id, said }: RecordedAssertion,
  memoryId: MemoryId,
  ingestionId: IngestionId,
): Event {
  const data = {
    ingestionId,
    memoryId,
    assertionId: id,
    memoryType: said.classification.type,
    origin: said.origin,
  };
  return memoryId === id ? { type: 'memory.created', data } : { type: 'memory.reinforced', data };
}

function finderOf<Item extends { readonly id: MemoryId }>(
  items: readonly Item[],
): (id: MemoryId) => Item {
  const byId = new Map(items.map((item) => [item.id, item]));
  return (id) => {
    const item = byId.get(id);
    if (!item) throw new Error(`The fold lost assertion ${id}.`);
    return item;
  };
}
