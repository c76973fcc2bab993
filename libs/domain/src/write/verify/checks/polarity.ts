import { isPastForm } from '../../grammar/inflect.js';
import { isCited, isClaim, shown } from '../comparison.js';
import type { Comparison, Fault, Occurrence } from '../comparison.js';
import { areOpposites } from '../lexicon/paraphrases.js';
import type { Clause } from '../reading/clauses.js';
import type { Word } from '../reading/words.js';

function isInThePast({ words }: Clause): boolean {
  const first = words.find(
    ({ lower, role }) => role !== 'date' && (isPastForm(lower) || /^(?:am|is|are)$/.test(lower)),
  );
  return first !== undefined && isPastForm(first.lower);
}

/** What has ended held once and holds no more, so it agrees with a past tense and with a denial. */
function clashes(word: Word, clause: Clause, source: Occurrence): boolean {
  const [claimed, said] = [word.polarity, source.word.polarity];
  if (claimed === said) return false;
  if (said === 'ended') {
    if (claimed === 'denied') return false;
    return !isInThePast(clause) && !clause.words.some(({ lower }) => lower === 'from');
  }
  if (claimed === 'ended')
    return (
      said === 'affirmed' &&
      !(
        isInThePast(source.clause) &&
        clause.words.some(({ lower }) => /^(?:used|previously|former|formerly|from)$/.test(lower))
      )
    );
  return true;
}

function reasonFor(word: Word, source: Word): string {
  if (source.polarity === 'ended') return `The source says that ${shown(word)} has ended.`;
  if (source.polarity === 'denied') return `The source denies ${shown(word)}.`;
  return `It ${word.polarity === 'ended' ? 'ends' : 'denies'} ${shown(word)}, and the source does not.`;
}

/** Negation, endings and dislike, judged on whole sentences so that no quotation can cut them off. */
export function checkPolarity({ clauses, find, findAlike, cited }: Comparison): Fault | null {
  const sourceWords = cited.flatMap(({ words }) => words);
  for (const clause of clauses) {
    const shared = clause.words
      .filter((word) => isClaim(word) || word.role === 'number')
      .map((word) => ({ word, places: findAlike(word).filter(isCited) }))
      .filter(({ places }) => places.length > 0);
    // A word may be said twice; the clause that shares most with this one is the one meant.
    const weights = new Map<Clause, number>();
    for (const { places } of shared) {
      for (const home of new Set(places.map((place) => place.clause)))
        weights.set(home, (weights.get(home) ?? 0) + 1);
    }
    const clashing = shared.flatMap(({ word, places }) => {
      const most = Math.max(...places.map((place) => weights.get(place.clause) ?? 0));
      const meant = places.filter((place) => weights.get(place.clause) === most);
      const [first] = meant;
      return first && meant.every((place) => clashes(word, clause, place))
        ? [{ word, source: first.word }]
        : [];
    });
    const aimed = clashing.find(
      ({ word, source }) =>
        word.aimedAt || (source.aimedAt && (shared.length < 5 || word.stem === source.stem)),
    );
    const clash = aimed ?? (clashing.length * 2 >= shared.length ? clashing[0] : undefined);
    // "Not happy" for "sad" is no clash.
    const reworded = clause.words.some(
      (word) =>
        word.aimedAt &&
        sourceWords.some(
          (other) => areOpposites(word.stem, other.stem) && other.polarity === 'affirmed',
        ),
    );
    // Both have the word that ends something, and only its reach is read differently.
    const sameEnding =
      clash?.word.polarity === 'ended' &&
      clash.source.polarity === 'affirmed' &&
      !clash.word.aimedAt &&
      clause.words.some((word) => word.role === 'negator' && find(word).some(isCited));
    if (clash && !reworded && !sameEnding)
      return { check: 'polarity', reason: reasonFor(clash.word, clash.source) };

    const negator = clause.words.find(
      ({ role, polarity }) => role === 'negator' && polarity === 'denied',
    );
    if (negator && !reworded && sourceWords.every(({ polarity }) => polarity === 'affirmed')) {
      return {
        check: 'polarity',
        reason: `It says ${shown(negator)}, and the source denies nothing.`,
      };
    }
  }
  return null;
}
