import type { MemoryId, SupersededReason } from '#contracts';
import { gistOf } from '../write/memory/describe-memory.js';
import type { MemorySpan } from '../write/memory/recorded-assertion.js';
import { isHidden } from '../write/memory/validity.js';

/** Whether a consolidation may act on it. Expiry by the clock is left to the end of a run. */
export function isInPlay(span: MemorySpan): boolean {
  return span.validTo === null && !isHidden(span) && span.standing?.shelf !== 'expired';
}

/** Whether a caller has undone an act between the two. */
export function areKeptApart(a: MemorySpan, b: MemorySpan): boolean {
  const shuns = (one: MemorySpan, other: MemorySpan): boolean =>
    one.assertions.some(({ marks }) =>
      marks?.apartFrom?.some((id) => other.assertions.some((each) => each.id === id)),
    );
  return shuns(a, b) || shuns(b, a);
}

/** What is active does not vanish into the archive, and what is derived keeps to its own evidence. */
export function mayAbsorb(kept: MemorySpan, merged: MemorySpan): boolean {
  const isArchived = ({ standing }: MemorySpan): boolean => standing?.shelf === 'archived';
  const isDerived = ({ assertions }: MemorySpan): boolean =>
    assertions[0].said.origin === 'derived';
  return (!isArchived(kept) || isArchived(merged)) && !isDerived(kept) && !isDerived(merged);
}

/** When the older stopped holding, as a topic's fold would have it. */
export function endBetween(older: MemorySpan, newer: MemorySpan, reason: SupersededReason): number {
  if (reason === 'corrected') return older.validFrom;
  return newer.validFrom > lastSaidAt(older) ? newer.validFrom : lastSaidAt(newer);
}

/** The memory that this one had been merged into, before a later value in its own topic superseded it. */
export function formerSurvivorOf({ assertions }: MemorySpan): MemoryId | null {
  const marks = assertions.map((each) => each.marks?.yields);
  return marks.every((mark) => mark?.reason === 'merged') ? (marks[0]?.to ?? null) : null;
}

/** Whether what superseded a duplicate may supersede its survivor too. */
export function outdoes(newer: MemorySpan, older: MemorySpan): boolean {
  return (
    gistOf(newer).wording.trust >= gistOf(older).wording.trust &&
    lastSaidAt(newer) >= lastSaidAt(older)
  );
}

export function lastSaidAt(span: MemorySpan): number {
  return gistOf(span).latest.said.at;
}
