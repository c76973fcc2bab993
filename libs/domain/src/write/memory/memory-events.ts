import type { Event, IngestionId, MemoryId } from '#contracts';
import { groupBy } from '../../collections/group-by.js';
import { changesTo } from '../fold/index.js';
import { byChain, type RecordedAssertion } from './recorded-assertion.js';

export type AddedAssertion = RecordedAssertion & { readonly ingestionId: IngestionId };

/** What adding assertions to their topics comes to. The first events are theirs, one each. */
export function memoryEventsOf(
  stored: readonly RecordedAssertion[],
  added: readonly AddedAssertion[],
): Event[] {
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
