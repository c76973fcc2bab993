import { newerFirst } from '../hits.js';
import { WEIGHTS } from '../weights.js';
import { adjustTo, ownMatchOf, type Contender } from './contender.js';
import type { Slot } from './one-place-each.js';
import { isByMachine, personOf } from './subject.js';

/** Only the first results are read closely enough for their order to mislead. */
const HEAD = 5;

/**
 * Two statements by one person that match the same words about equally well may be an update that
 * no rule recognised. They trade values so that the newer comes first, or the older for a query
 * that looks back.
 */
export function orderRivals(slots: readonly Slot[], looksBack: boolean): void {
  const head = slots.slice(0, HEAD).map(({ lead }) => lead);
  const settled = new Set<Contender>();
  for (const leader of head) {
    if (settled.has(leader)) continue;
    const rivals = head.filter((other) => !settled.has(other) && areCloseRivals(leader, other));
    const values = rivals.map(({ value }) => value);
    rivals.sort((a, b) => newerFirst(a.match.document, b.match.document));
    if (looksBack) rivals.reverse();
    rivals.forEach((rival, index) => {
      settled.add(rival);
      const value = values[index] ?? rival.value;
      // A tie would go to the newer.
      if (looksBack) adjustTo(rival, 'olderRival', value * (1 - index * Number.EPSILON));
      else adjustTo(rival, 'newerRival', value);
    });
  }
}

function areCloseRivals(first: Contender, second: Contender): boolean {
  const [a, b] = [first.match, second.match];
  const strengths = [ownMatchOf(a), ownMatchOf(b)];
  return (
    mayBeCurrentClaim(first) &&
    mayBeCurrentClaim(second) &&
    Math.min(...strengths) > WEIGHTS.closeRivals * Math.max(...strengths) &&
    first.isBridged === second.isBridged &&
    isByMachine(a.document) === isByMachine(b.document) &&
    personOf(a.document) === personOf(b.document) &&
    a.terms === b.terms
  );
}

function mayBeCurrentClaim({ match, rules }: Contender): boolean {
  return !match.document.cues.onlyAsks && !('outdated' in rules) && !('exact' in rules);
}
