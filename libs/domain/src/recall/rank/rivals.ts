import { newerFirst } from '../hits.js';
import { WEIGHTS } from '../weights.js';
import { adjustTo, type Contender } from './contender.js';
import type { Slot } from './one-place-each.js';
import { personOf } from './subject.js';

/** Only the first results are read closely enough for their order to mislead. */
const HEAD = 5;

/**
 * Two statements by one person that match the same words about equally well may be an update that
 * no rule recognised. They trade values so that the newer comes first.
 */
export function putNewerRivalsFirst(slots: readonly Slot[]): void {
  const head = slots.slice(0, HEAD).map(({ lead }) => lead);
  const settled = new Set<Contender>();
  for (const leader of head) {
    if (settled.has(leader)) continue;
    const rivals = head.filter((other) => !settled.has(other) && areCloseRivals(leader, other));
    const values = rivals.map(({ value }) => value);
    rivals.sort((a, b) => newerFirst(a.document, b.document));
    rivals.forEach((rival, index) => {
      settled.add(rival);
      adjustTo(rival, 'newerRival', values[index] ?? rival.value);
    });
  }
}

function areCloseRivals(a: Contender, b: Contender): boolean {
  return (
    mayBeCurrentClaim(a) &&
    mayBeCurrentClaim(b) &&
    Math.min(a.match, b.match) >= WEIGHTS.closeRivals * Math.max(a.match, b.match) &&
    a.adjustments.unaskedRole === b.adjustments.unaskedRole &&
    personOf(a.document) === personOf(b.document) &&
    a.occurrences.size === b.occurrences.size &&
    [...a.occurrences.keys()].every((term) => b.occurrences.has(term))
  );
}

function mayBeCurrentClaim({ document, adjustments }: Contender): boolean {
  return !document.cues.onlyAsks && !('outdated' in adjustments) && !('exact' in adjustments);
}
