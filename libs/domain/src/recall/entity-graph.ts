import type { Graph, MemoryId } from '#contracts';
import { groupBy } from '../collections/group-by.js';
import { type MemoryGraph, unifyEntities } from '../consolidate/index.js';

export type EntityGraph = Omit<Graph, 'truncated'>;

/** Joins what single memories say into one graph, with each entity once under its fullest name. */
export function joinGraphs(parts: ReadonlyMap<MemoryId, MemoryGraph>): EntityGraph {
  const unified = unifyEntities([...parts.values()].flatMap(({ entities }) => entities));
  const idOf = (key: string): string => unified.get(key)?.key ?? key;
  const mentions = [...parts].flatMap(([memoryId, { entities }]) =>
    entities.map((entity) => ({ memoryId, entity: unified.get(entity.key) ?? entity })),
  );
  const claims = [...parts].flatMap(([memoryId, { relations }]) =>
    relations.map(({ subject, relation, object }) => ({
      memoryId,
      claim: { subject: idOf(subject), relation, object: idOf(object) },
    })),
  );
  return {
    entities: [...groupBy(mentions, ({ entity }) => entity.key).values()].map((all) => {
      const { key, name, kind } = all[0].entity;
      return { id: key, name, kind, memoryIds: memoryIdsOf(all) };
    }),
    relations: [...groupBy(claims, ({ claim }) => JSON.stringify(claim)).values()].map((all) => ({
      ...all[0].claim,
      memoryIds: memoryIdsOf(all),
    })),
  };
}

/** Whether an entity is the one of that key, or has it for a first or last name. */
export function answersTo({ id, kind }: EntityGraph['entities'][number], key: string): boolean {
  const names = id.split(' ');
  return id === key || (kind === 'person' && (names.at(0) === key || names.at(-1) === key));
}

/** The entities within some relations of one, in either direction, and the relations on the way. */
export function neighbourhoodOf(graph: EntityGraph, key: string, hops: number): EntityGraph {
  const reached = new Set(
    graph.entities.filter((each) => answersTo(each, key)).map(({ id }) => id),
  );
  let relations: EntityGraph['relations'] = [];
  for (let hop = 0; hop < hops; hop++) {
    relations = graph.relations.filter(
      ({ subject, object }) => reached.has(subject) || reached.has(object),
    );
    for (const { subject, object } of relations) reached.add(subject).add(object);
  }
  return { entities: graph.entities.filter(({ id }) => reached.has(id)), relations };
}

function memoryIdsOf(items: readonly { memoryId: MemoryId }[]): MemoryId[] {
  return [...new Set(items.map(({ memoryId }) => memoryId))];
}
