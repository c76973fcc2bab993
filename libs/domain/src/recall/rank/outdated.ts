import type { Features, Replacement } from '../hits.js';
import { WEIGHTS } from '../weights.js';
import { adjustTo, ownMatchOf, type Contender } from './contender.js';
import type { TextMatch } from './text-match.js';

export function isOutdated(document: Features, asOf: number | null): boolean {
  if (document.kind !== 'message' || document.outdatedAt === null) return false;
  return asOf === null || document.outdatedAt <= asOf;
}

/**
 * Whatever found an old claim was looking for its topic. So the memory that holds now takes the
 * old words' value, however little of the query it repeats, and the old words step back.
 */
export function demoteOutdated(
  contenders: readonly Contender[],
  replacements: readonly Replacement[],
  text: TextMatch,
  asOf: number | null,
): void {
  const outdated = new Set(contenders.filter(({ match }) => isOutdated(match.document, asOf)));
  if (outdated.size === 0) return;
  const byId = new Map(contenders.map((contender) => [contender.match.document.id, contender]));
  const inherited = new Map<Contender, number>();
  for (const replacement of replacements) {
    const message = byId.get(replacement.message);
    const successor = byId.get(replacement.successor);
    if (!message || !successor || !outdated.has(message)) continue;
    // The claim itself is a hit only under `knownAt`, when the search leaves validity alone.
    const claim = byId.get(replacement.claim);
    if (claim) outdated.add(claim);
    // A message may say several things, and the query may be after one that still holds.
    const { occurrences } = message.match;
    const claimed = text.worthOf(replacement.claimTerms);
    if (occurrences.size > 0 && claimed * 2 <= text.worthOf(occurrences.keys())) continue;
    // With no word of the query in it, its value may be its neighbours', which says nothing of its topic.
    const own = occurrences.size > 0 ? 1 : Math.sqrt(Math.min(1, 2 * ownMatchOf(message.match)));
    const value = Math.max(message.value * own, claim?.value ?? 0, inherited.get(successor) ?? 0);
    inherited.set(successor, value);
  }
  for (const [successor, value] of inherited) {
    adjustTo(successor, 'replacesOutdated', Math.max(value, successor.value));
  }
  for (const contender of outdated)
    adjustTo(contender, 'outdated', contender.value * WEIGHTS.outdated);
}
