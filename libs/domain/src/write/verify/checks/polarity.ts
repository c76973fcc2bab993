import { isPastForm } from '../../grammar/inflect.js';
import { isCited, isClaim, shown } from '../comparison.js';
import type { Comparison, Fault, Occurrence } from '../comparison.js';
import { areOpposites } from '../lexicon/paraphrases.js';
import { stemSet } from '../lexicon/word-classes.js';
import type { Clause } from '../reading/clauses.js';
import { substanceOf } from '../reading/substance.js';
import type { Word } from '../reading/words.js';
import { isSummary } from './stance.js';

const LIKING = stemSet('like love enjoy prefer fan');
const DISLIKING = stemSet('dislike hate');
const DISTASTE = stemSet(
  'bad awful terrible horrible boring disgusting gross worst annoying overrated ugly harsh unpleasant allergic afraid scared',
);

function isInThePast({ words }: Clause): boolean {
  const first = words.find(
    ({ lower, role }) => role !== 'date' && (isPastForm(lower) || /^(?:am|is|are)$/.test(lower)),
  );
  return first !== undefined && isPastForm(first.lower);
}

/** What has ended held once and holds no more, so it agrees with a past tense and any denial but "never". */
function clashes(word: Word, clause: Clause, source: Occurrence): boolean {
  const [claimed, said] = [word.polarity, source.word.polarity];
  if (claimed === said) return false;
  const never = ({ words }: Clause): boolean => words.some(({ lower }) => lower === 'never');
  if (claimed !== 'affirmed' && said !== 'affirmed')
    return never(claimed === 'denied' ? clause : source.clause);
  if (said === 'ended') {
    return !isInThePast(clause) && !clause.words.some(({ lower }) => lower === 'from');
  }
  if (claimed === 'ended')
    return !(
      isInThePast(source.clause) &&
      clause.words.some(({ lower }) => /^(?:used|previously|former|formerly|from)$/.test(lower))
    );
  return true;
}

function reasonFor(word: Word, source: Word): string {
  if (source.polarity === 'ended') return `The source says that ${shown(word)} has ended.`;
  if (source.polarity === 'denied') return `The source denies ${shown(word)}.`;
  return `It ${word.polarity === 'ended' ? 'ends' : 'denies'} ${shown(word)}, and the source does not.`;
}

interface Shared {
  readonly word: Word;
  readonly places: readonly Occurrence[];
}

/** A word may be said twice; the clause that shares most with the candidate's is the one meant. */
function sharedWords({ words }: Clause, { findAlike }: Comparison): Shared[] {
  const shared = words
    .filter((word) => isClaim(word) || word.role === 'number')
    .map((word) => ({ word, places: findAlike(word).filter(isCited) }))
    .filter(({ places }) => places.length > 0);
  const weights = new Map<Clause, number>();
  for (const { places } of shared) {
    for (const home of new Set(places.map(({ clause }) => clause)))
      weights.set(home, (weights.get(home) ?? 0) + 1);
  }
  return shared.map(({ word, places }) => {
    const most = Math.max(...places.map(({ clause }) => weights.get(clause) ?? 0));
    return { word, places: places.filter(({ clause }) => weights.get(clause) === most) };
  });
}

/** A clash counts at the word that a negation aims at, or over half of the words. */
function clashIn(
  clause: Clause,
  shared: readonly Shared[],
  { find, clauses }: Comparison,
): string | null {
  const clashing = shared.flatMap(({ word, places }) =>
    places[0] && places.every((place) => clashes(word, clause, place))
      ? [{ word, source: places[0].word }]
      : [],
  );
  const aimed = clashing.find(
    ({ word, source }) =>
      word.aimedAt || (source.aimedAt && (shared.length < 5 || word.stem === source.stem)),
  );
  // One word of a later clause may lie in a negation's reach by chance.
  const enough = Math.max(shared.length / 2, clause === clauses[0] ? 1 : 2);
  // One may wish for a thing that was had once, or never.
  const stated = clashing.filter(
    ({ word }) => word.mood !== 'wished' || word.polarity !== 'affirmed',
  );
  const clash = aimed ?? (stated.length >= enough ? stated[0] : undefined);
  if (clash === undefined) return null;
  const { word, source } = clash;
  // Both have the word that ends something, and only its reach is read differently.
  const sameEnding =
    word.polarity === 'ended' &&
    !word.aimedAt &&
    clause.words.some((other) => other.role === 'negator' && find(other).some(isCited));
  return sameEnding ? null : reasonFor(word, source);
}

function isNegative({ polarity, stem }: Word): boolean {
  return polarity !== 'affirmed' || DISTASTE.has(stem);
}

/** "Jazz is not my thing" denies no word of "likes jazz". */
function misplacedLiking(
  clause: Clause,
  shared: readonly Shared[],
  { findAlike }: Comparison,
): string | null {
  const liking = clause.words.find(
    (word) => LIKING.has(word.stem) && !isNegative(word) && !findAlike(word).some(isCited),
  );
  const places = shared.flatMap((one) => one.places);
  const spurned = places.length > 0 && places.every((place) => place.clause.words.some(isNegative));
  return liking && spurned ? `It says ${shown(liking)}, and the source says otherwise.` : null;
}

/** "Without trouble" and "but does not know how" at the end of a summary deny no fact. */
function deniesAFact(negator: Word, comparison: Comparison): boolean {
  const { words } = comparison;
  const at = words.findIndex((word) => word.index > negator.index && word.aimedAt);
  const aside = isSummary(comparison) && words.slice(0, at).filter(isClaim).length > 1;
  return at < 0 || !aside || !/wording|notion/.test(substanceOf(words, at));
}

function inventedDenial(
  { words }: Clause,
  said: readonly Word[],
  comparison: Comparison,
): string | null {
  const negator = words.find(
    (word) =>
      word.role === 'negator' && word.polarity === 'denied' && deniesAFact(word, comparison),
  );
  return negator && !said.some(isNegative)
    ? `It says ${shown(negator)}, and the source denies nothing.`
    : null;
}

/** "Dislikes the food" from "the food was awful". */
function sumsUpDistaste({ words }: Clause, { findAlike }: Comparison): boolean {
  const aimed = words.find(({ aimedAt }) => aimedAt);
  const places = aimed ? findAlike(aimed).filter(isCited) : [];
  return (
    words.some(({ role, stem }) => role === 'negator' && DISLIKING.has(stem)) &&
    places.some(({ clause }) =>
      clause.words.some(({ stem, polarity }) => DISTASTE.has(stem) && polarity === 'affirmed'),
    )
  );
}

/** Negation, endings and dislike, judged on whole sentences so that no quotation can cut them off. */
export function checkPolarity(comparison: Comparison): Fault | null {
  const said = comparison.cited.flatMap(({ words }) => words);
  for (const clause of comparison.clauses) {
    // "Not happy" for "sad" is no clash.
    const reworded = clause.words.some(
      ({ aimedAt, stem }) =>
        aimedAt &&
        said.some((other) => other.polarity === 'affirmed' && areOpposites(stem, other.stem)),
    );
    if (reworded || sumsUpDistaste(clause, comparison)) continue;
    const shared = sharedWords(clause, comparison);
    const reason =
      clashIn(clause, shared, comparison) ??
      misplacedLiking(clause, shared, comparison) ??
      inventedDenial(clause, said, comparison);
    if (reason !== null) return { check: 'polarity', reason };
  }
  return null;
}
