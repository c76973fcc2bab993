import type { DocumentId } from '#contracts';
import type { Features, Replacement } from '../hits.js';
import { WEIGHTS } from '../weights.js';
import { adjust, adjustTo, type Contender } from './contender.js';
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
  contenders: ReadonlyMap<DocumentId, Contender>,
  replacements: readonly Replacement[],
  text: TextMatch,
  asOf: number | null,
): void {
  const outdated = new Set(
    [...contenders.values()].filter(({ document }) => isOutdated(document, asOf)),
  );
  const inherited = new Map<Contender, number>();
  for (const replacement of replacements) {
    const message = contenders.get(replacement.message);
    const successor = contenders.get(replacement.successor);
    if (!message || !successor || !isOutdated(message.document, asOf)) continue;
    // The claim itself is a hit only under `knownAt`, when the search leaves validity alone.
    const claim = contenders.get(replacement.claim);
    if (claim) outdated.add(claim);
    // A message may say several things, and the query may be after one that still holds.
    const claimed = text.worthOf(replacement.claimTerms);
    if (claimed * 2 <= text.worthOf(message.occurrences.keys()) && message.occurrences.size > 0)
      continue;
    // With no word of the query in it, its value may be its neighbours', which says nothing of its topic.
    const lent = message.occurrences.size > 0 ? 1 : (message.adjustments.surroundings ?? 1);
    const value = Math.max(message.value / lent, claim?.value ?? 0, inherited.get(successor) ?? 0);
    inherited.set(successor, value);
  }
  for (const [successor, value] of inherited) {
    adjustTo(successor, 'replacesOutdated', Math.max(value, successor.value));
  }
  for (const contender of outdated) adjust(contender, 'outdated', WEIGHTS.factors.outdated);
}
