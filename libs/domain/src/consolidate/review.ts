import type { MemorySpan } from '../write/memory/index.js';
import { type Evolution, evolutionOf } from './graph/evolution.js';
import { findLinks, type FoundLink } from './graph/links.js';
import { type Contradiction, findContradictions } from './pairs/contradictions.js';
import { findMerges, type Merge } from './pairs/merges.js';
import type { Near } from './reading/read-memory.js';

/** All that a memory is to its neighbours. A neighbour is a duplicate, a rival or a link, or nothing. */
export interface NeighbourReview {
  readonly merges: readonly Merge[];
  readonly contradictions: readonly Contradiction[];
  readonly links: readonly FoundLink[];
  readonly evolutions: readonly Evolution[];
}

export function reviewByRules(memory: MemorySpan, near: readonly Near[]): NeighbourReview {
  const merges = findMerges(memory, near);
  const distinct = without(
    near,
    merges.flatMap(({ kept, merged }) => [kept, merged]),
  );
  const contradictions = findContradictions(memory, distinct);
  const agreeing = without(
    distinct,
    contradictions.flatMap(({ older, newer }) => [older, newer]),
  );
  const links = findLinks(memory, agreeing);
  const evolutions = links.flatMap((link) => {
    const neighbour = near.find((each) => each.memory.id === link.memoryId)?.memory;
    return (neighbour && evolutionOf(memory, neighbour, link)) ?? [];
  });
  return { merges, contradictions, links, evolutions };
}

function without(near: readonly Near[], ids: readonly string[]): Near[] {
  return near.filter(({ memory }) => !ids.includes(memory.id));
}
