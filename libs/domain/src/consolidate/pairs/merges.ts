import type { MemoryId } from '#contracts';
import { chainKey } from '../../write/fold/index.js';
import { type MemorySpan, wordingKey } from '../../write/memory/index.js';
import { termSet } from '../reading/lexicon.js';
import {
  isCurrent,
  isDerived,
  type Near,
  othersNear,
  readMemory,
  type ReadMemory,
} from '../reading/read-memory.js';
import {
  differenceOf,
  differInMetadata,
  hasCallersKey,
  onlyIn,
  ruleReadingOf,
} from './differences.js';
import { areRecast } from './paraphrases.js';

export interface Merge {
  readonly kept: MemoryId;
  readonly merged: MemoryId;
}

/** Low, because the words decide: it only spares the parsing of what is plainly unlike. */
export const MERGE_SIMILARITY: number = 0.7;

/** They say how much, which two tellings of one thing often do differently. */
const DEGREES = termSet('big huge great real true deeply particularly especially');

/** The duplicates of a memory. No memory is merged twice, and none that is merged is kept. */
export function findMerges(memory: MemorySpan, near: readonly Near[]): Merge[] {
  if (!isCurrent(memory)) return [];
  const read = readMemory(memory);
  const same = othersNear(memory, near)
    .filter(({ similarity }) => similarity >= MERGE_SIMILARITY)
    .map(({ memory: other }) => readMemory(other))
    .filter((other) => saysTheSame(read, other) && mergeOf(memory, other.span) !== null);
  const [kept = read, ...rest] = [read, ...same].sort(bySurvival);
  return rest.flatMap(({ span }) => mergeOf(kept.span, span) ?? []);
}

/** For two memories that someone takes for the same: which survives, or null if they may not merge. */
export function mergeOf(first: MemorySpan, second: MemorySpan): Merge | null {
  if (first.id === second.id || !isCurrent(first) || !isCurrent(second)) return null;
  const [a, b] = [readMemory(first), readMemory(second)];
  const [kept, merged] = bySurvival(a, b) <= 0 ? [a, b] : [b, a];
  const isBlocked =
    isDerived(a) !== isDerived(b) ||
    isPinned(merged) ||
    hasCallersKey(merged) ||
    differInMetadata(a, b) ||
    endOf(merged) > endOf(kept) ||
    (differenceOf(a, b) !== null && !areRecast(a, b));
  return isBlocked ? null : { kept: kept.id, merged: merged.id };
}

function saysTheSame(a: ReadMemory, b: ReadMemory): boolean {
  if (a.words.length === 0 || b.words.length === 0)
    return wordingKey(a.said.content) === wordingKey(b.said.content);
  if (areRecast(a, b)) return true;
  const apart = [...onlyIn(a, b), ...onlyIn(b, a)];
  if (a.terms.length > 0 && apart.every((term) => DEGREES.has(term))) return true;
  const [first, second] = [ruleReadingOf(a), ruleReadingOf(b)];
  const oneHoldsAll = onlyIn(a, b).length <= 1 || onlyIn(b, a).length <= 1;
  return chainKey(first) === chainKey(second) && first.value === second.value && oneHoldsAll;
}

/** The more trusted; then the one that a later value would supersede; the fuller; the older. */
function bySurvival(a: ReadMemory, b: ReadMemory): number {
  const rankOf = (memory: ReadMemory): number[] => [
    memory.trust,
    Number(hasCallersKey(memory)),
    Math.min(endOf(memory), Number.MAX_SAFE_INTEGER),
    Number(memory.said.classification.exclusive),
    new Set(memory.terms).size,
    memory.span.assertions.length,
    -memory.span.validFrom,
  ];
  const theirs = rankOf(b);
  const gaps = rankOf(a).map((own, i) => (theirs[i] ?? own) - own);
  return gaps.find((gap) => gap !== 0) ?? a.id.localeCompare(b.id);
}

function isPinned({ span }: ReadMemory): boolean {
  return span.assertions.some(({ said }) => said.pinned);
}

function endOf({ span }: ReadMemory): number {
  return span.assertions.at(-1)?.said.expiresAt ?? Infinity;
}
