import { isCited, isClaim } from '../comparison.js';
import type { Comparison, Occurrence } from '../comparison.js';
import { ATTITUDES } from '../lexicon/abstractions.js';
import { REPORTING } from '../lexicon/paraphrases.js';
import { possessorOf } from '../reading/clauses.js';
import { speakerKeyOf } from '../reading/people.js';
import type { Word } from '../reading/words.js';

/** With more claiming words than this, a candidate sums up, and gives more than one plain fact. */
const SUMMARY = 4;

export function isSummary({ words }: Comparison): boolean {
  return words.filter(isClaim).length > SUMMARY;
}

/** Who the candidate opens with, and what it first says of them. */
function opening({ words }: Comparison): Word[] {
  return words.filter((word) => word.person !== null || isClaim(word)).slice(0, 2);
}

/** True when a candidate tells what its speaker thinks or feels: "Ana admires the garden". */
function tellsAStance(comparison: Comparison): boolean {
  const [first, verb] = opening(comparison);
  if (!first || !verb || first.possessive) return false;
  return (
    comparison.cited.some(({ turn }) => speakerKeyOf(turn) === first.person) &&
    (ATTITUDES.has(verb.stem) || REPORTING.has(verb.stem))
  );
}

/** True when that stance is towards the other person in the conversation. */
export function respondsToListener(comparison: Comparison): boolean {
  const { words, cast } = comparison;
  return words.some(({ person }) => person === cast.you) && tellsAStance(comparison);
}

/** What a stance is about may well be the listener's doing, or have come up before. */
export function isTopicOfStance(place: Occurrence, comparison: Comparison): boolean {
  return (
    (!isCited(place) || place.clause.subjects.every((key) => key === comparison.cast.you)) &&
    (respondsToListener(comparison) || (isSummary(comparison) && tellsAStance(comparison)))
  );
}

/** For "Bo supports Ana", whose support the source speaks of: "your support", "my support". */
export function holdersOfAttitude(comparison: Comparison): string[] {
  const { words, cast, find } = comparison;
  const [, verb] = opening(comparison);
  const mutual = [cast.me, cast.you].every((key) => words.some(({ person }) => person === key));
  if (!verb || !mutual || !ATTITUDES.has(verb.stem)) return [];
  const holders = find(verb)
    .filter(isCited)
    .map(({ clause, word }) => possessorOf(clause.words, word)?.person ?? null);
  // Where it is also said with no possessor, it may be anybody's.
  return holders.includes(null) ? [] : holders.flatMap((holder) => holder ?? []);
}
