import type { MemoryId, SupersededReason } from '#contracts';
import type { MemorySpan } from '../../write/memory/index.js';
import {
  isCurrent,
  isDerived,
  type Near,
  othersNear,
  readMemory,
  type ReadMemory,
} from '../reading/read-memory.js';
import { clashOf } from './clashes.js';
import {
  type Clash,
  differenceOf,
  differInMetadata,
  haveOneSubject,
  isDenial,
} from './differences.js';

export interface Contradiction {
  /** With `settle`, `newer` supersedes `older`. With `flag`, both stay and name each other. */
  readonly outcome: 'settle' | 'flag';
  readonly older: MemoryId;
  readonly newer: MemoryId;
  readonly reason: SupersededReason;
}

/** A denial and what it denies can lie far apart, so this is lower than for a merge. */
export const CONTRADICTION_SIMILARITY: number = 0.4;

/** Superseded memories in `near` show which values a current one has taken the place of. */
export function findContradictions(memory: MemorySpan, near: readonly Near[]): Contradiction[] {
  const replacedBy = ({ span }: ReadMemory): string[] =>
    near.flatMap(({ memory: { assertions, reason } }) => {
      const [{ said, value, stance }] = assertions;
      const gaveWay = reason === 'changed' || reason === 'corrected' || reason === 'ended';
      const isOfIt = said.chain === span.assertions[0].said.chain && stance === 'affirms';
      return gaveWay && isOfIt && value !== null ? [value] : [];
    });
  return othersNear(memory, near)
    .filter(({ similarity }) => similarity >= CONTRADICTION_SIMILARITY)
    .flatMap(({ memory: other }) => {
      const pair = rivalsOf(memory, other);
      const clash = pair && clashOf(...pair, replacedBy(pair[0]));
      return pair && clash ? [outcomeOf(...pair, clash)] : [];
    });
}

/**
 * For two memories that a model takes to contradict. Its word alone only flags: to settle, the
 * newer must itself speak of a change or an ending, and of something that the older speaks of.
 */
export function contradictionOf(first: MemorySpan, second: MemorySpan): Contradiction | null {
  const pair = rivalsOf(first, second);
  if (pair === null) return null;
  const [newer, older] = pair;
  const clash = clashOf(newer, older);
  if (clash?.isCertain) return outcomeOf(newer, older, clash);
  const isRepeat = differenceOf(newer, older) === null && newer.terms.join() === older.terms.join();
  if (isRepeat || !haveOneSubject(newer, older)) return null;
  const { changed = false, ended = false, additional = false } = newer.statement ?? {};
  const shared = [...newer.themes, ...newer.names].some(({ key }) =>
    [...older.themes, ...older.names].some((other) => other.key === key),
  );
  const isCertain = (changed || ended) && !additional && shared && differenceOf(...pair) !== null;
  return outcomeOf(newer, older, { reason: isDenial(newer) ? 'ended' : 'changed', isCertain });
}

/** The newer and the older, if they are such as could contradict. */
export function rivalsOf(first: MemorySpan, second: MemorySpan): [ReadMemory, ReadMemory] | null {
  if (first.id === second.id || !isCurrent(first) || !isCurrent(second)) return null;
  const [a, b] = [readMemory(first), readMemory(second)];
  const [newer, older] = compareSaid(a, b) > 0 ? [a, b] : [b, a];
  // What happened stays true, though it may end what held.
  const isKeyed = ({ said }: ReadMemory): boolean =>
    said.classification.type === 'fact' || said.classification.type === 'instruction';
  const mayClash =
    isKeyed(older) &&
    newer.said.classification.type !== 'task' &&
    !(isDerived(newer) && isDerived(older)) &&
    !differInMetadata(a, b);
  return mayClash ? [newer, older] : null;
}

function compareSaid(a: ReadMemory, b: ReadMemory): number {
  const positionOf = ({ span }: ReadMemory): number => span.assertions.at(-1)?.position ?? 0;
  return a.lastSaidAt - b.lastSaidAt || positionOf(a) - positionOf(b) || a.id.localeCompare(b.id);
}

function outcomeOf(newer: ReadMemory, older: ReadMemory, clash: Clash): Contradiction {
  const messageOf = ({ span }: ReadMemory): unknown =>
    span.assertions.at(-1)?.said.sources[0].messageId;
  // What is said in one breath is meant to hold together.
  const settles =
    clash.isCertain && newer.trust >= older.trust && messageOf(newer) !== messageOf(older);
  const corrects = settles && newer.said.classification.corrects;
  return {
    outcome: settles ? 'settle' : 'flag',
    older: older.id,
    newer: newer.id,
    reason: corrects ? 'corrected' : clash.reason,
  };
}
