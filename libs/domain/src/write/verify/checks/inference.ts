import { isCited, isClaim, shown } from '../comparison.js';
import type { Comparison, Fault } from '../comparison.js';
import { FRAMING, groundsFor, WEIGHTY } from '../lexicon/paraphrases.js';
import { stemOf, tagsOf } from '../lexicon/word-classes.js';
import { isVerbAt } from '../reading/clauses.js';
import { phraseAt } from '../reading/words.js';
import type { Word } from '../reading/words.js';

/** How many words of its own a paraphrase may bring for each one that it takes from the source. */
const LICENCE = 0.5;
const THING = 1.3;
const DESCRIBES = /(?:[st]ion|ness|ment|ity|[ae]nce|ship|ive|ful|ous|able|ly|ing|ed)s?$/;

/** A new thing says more that is new than another verb or a word for a quality does. */
function weightOf(word: Word, words: readonly Word[]): number {
  const describes = DESCRIBES.test(word.lower) || /Adjective|Adverb/.test(tagsOf(word.lower));
  return describes || isVerbAt(words, words.indexOf(word)) ? 0.55 : THING;
}

/** "Has a dog" and "works at" claim as much as "owns" and "is employed by". */
function weightyStem(words: readonly Word[], at: number): string | null {
  const phrase = phraseAt(words, at, 2);
  const owned = words
    .slice(at + 1, at + 4)
    .some(({ kind }) => /^(?:animal|vehicle|instrument|dwelling)$/.test(kind ?? ''));
  if (phrase.startsWith('has ') && owned && /^has (?:an?|\d+|two|three)$/.test(phrase))
    return stemOf('own');
  if (/^works? (?:at|for|as)$/.test(phrase)) return stemOf('work');
  const word = words[at];
  const noun = words[at - 1]?.possessive === true;
  return word && !noun && WEIGHTY.has(word.stem) ? word.stem : null;
}

function isGrounded(stem: string, { passages }: Comparison): boolean {
  return passages.some(
    ({ words, quoted, question }) =>
      (quoted.size > 0 || question) &&
      words.some(
        (word, at) =>
          word.stem === stem ||
          groundsFor(stem).has(word.stem) ||
          (stem === stemOf('work') &&
            /^(?:(?:am|is) (?:now |currently |also |still )?(?:an?|the|at|with)|start\w* at)\b/.test(
              phraseAt(words, at),
            )) ||
          (stem === stemOf('live') && /^(?:am|are|is) (?:now )?in\b/.test(phraseAt(words, at))),
      ),
  );
}

/** What is left: words that the source has no ground for, in a number that no paraphrase needs. */
export function checkInference(comparison: Comparison): Fault | null {
  const { words, findAlike, english } = comparison;
  const weighty = new Map(
    words.flatMap((word, at) => {
      const stem = english ? weightyStem(words, at) : null;
      return stem === null ? [] : [[word, stem] as const];
    }),
  );
  const lacking = [...new Set(weighty.values())].filter((stem) => !isGrounded(stem, comparison));
  const [unfounded] = [...weighty].find(([, stem]) => lacking.includes(stem)) ?? [];
  if (unfounded)
    return { check: 'inference', reason: `Nothing in the source bears out ${shown(unfounded)}.` };

  const told = words.filter((word) => isClaim(word) || word.role === 'number');
  const novel = told.filter(
    (word) =>
      isClaim(word) &&
      !FRAMING.has(word.stem) &&
      !weighty.has(word) &&
      findAlike(word).length === 0,
  );
  const cited = told.filter(
    (word) => word.role === 'number' || findAlike(word).some(isCited),
  ).length;
  const nearby = told.filter((word) => findAlike(word).length > 0).length - cited;
  if (cited === 0 && told.length > 0)
    return { check: 'inference', reason: 'It shares nothing with the words that it quotes.' };
  const weights = new Map(novel.slice(0, 200).map((word) => [word, weightOf(word, words)]));
  const weight = [...weights.values()].reduce((sum, one) => sum + one, 0);
  // However true the rest, a whole clause about a new thing is an addition.
  const added = comparison.clauses.some(
    (clause) =>
      clause.hasVerb &&
      clause.words.some((word) => weights.get(word) === THING) &&
      !clause.words.some((word) => isClaim(word) && findAlike(word).length > 0),
  );
  if (!added && weight <= LICENCE * (cited + nearby / 2)) return null;
  return {
    check: 'inference',
    reason: `Nothing in the source bears out ${novel.slice(0, 4).map(shown).join(', ')}.`,
  };
}
