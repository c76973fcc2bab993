import { isCited, isClaim, shown } from '../comparison.js';
import type { Comparison, Fault } from '../comparison.js';
import { areOpposites, FRAMING, REPORTING } from '../lexicon/paraphrases.js';
import { namesAKind } from '../reading/substance.js';
import type { Word } from '../reading/words.js';
import { exchangedFor } from './exchanged.js';
import { checkFailedBy } from './kind-of-value.js';
import { isName, leftoversOf, misplaced, rivalOf } from './rivals.js';

/** Up to this many claiming words, a candidate is plain enough for any exchanged noun to be wrong. */
const PLAIN = 5;

function oppositeOf(word: Word, { cited, keeps }: Comparison): Word | undefined {
  const denied = ({ polarity }: Word): boolean => polarity === 'denied';
  return cited
    .flatMap(({ words }) => words)
    .find(
      (other) =>
        areOpposites(word.stem, other.stem) && !keeps(other) && denied(other) === denied(word),
    );
}

/** Names, places and things: each is in the source, and none stands in for one that was said. */
export function checkValues(comparison: Comparison): Fault | null {
  const { words, find, findAlike, english } = comparison;
  const leftovers = leftoversOf(comparison);
  const claims = words.filter(isClaim);
  const plain = claims.length <= PLAIN && !REPORTING.has(claims[0]?.stem ?? '');
  for (const [at, word] of words.entries()) {
    if (!isClaim(word) && word.role !== 'negator') continue;
    const name = isName(words, at) && !FRAMING.has(word.stem);
    const places = name && !word.kind && at > 0 ? find(word) : findAlike(word);
    const quoted = places.some(({ word: same, passage }) => passage.quoted.has(same));
    const opposite = find(word).some(isCited) ? undefined : oppositeOf(word, comparison);
    if (opposite)
      return {
        check: 'polarity',
        reason: `It says ${shown(word)}, but the source says ${shown(opposite)}.`,
      };

    if (!isClaim(word)) continue;
    const particular = name || namesAKind(words, at);
    const suspect = !quoted && (particular || !places.some(isCited));
    const rival = suspect
      ? (rivalOf(at, comparison, leftovers, plain) ??
        (english ? exchangedFor(at, comparison) : undefined))
      : particular
        ? misplaced(at, comparison)
        : undefined;
    if (rival !== undefined) {
      return {
        check: checkFailedBy(word, rival, comparison),
        reason: `It says ${shown(word)} where the source says ${shown(rival)}.`,
      };
    }
    // That somebody has friends is no news.
    if (particular && places.length === 0 && word.lower !== 'friends') {
      const check = checkFailedBy(word, undefined, comparison);
      return {
        check: check === 'object' && !name ? 'inference' : check,
        reason: `The source does not mention ${shown(word)}.`,
      };
    }
  }
  return null;
}
