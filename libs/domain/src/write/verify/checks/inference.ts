import { shown } from '../comparison.js';
import type { Comparison, Fault } from '../comparison.js';
import { groundsFor, WEIGHTY } from '../lexicon/paraphrases.js';
import { stemOf, stemSet } from '../lexicon/word-classes.js';
import { isInNounPhrase } from '../reading/substance.js';
import { phraseAt } from '../reading/words.js';
import type { Word } from '../reading/words.js';
import { checkOwnWords } from './own-words.js';

const HOMONYMS = stemSet('live fire');

/** "Has a dog" and "works at" claim as much as "owns" and "is employed by". */
function weightyStem(words: readonly Word[], at: number): string | null {
  const phrase = phraseAt(words, at, 2);
  const owned = words
    .slice(at + 1, at + 4)
    .some(({ kind }) => /^(?:animal|vehicle|instrument|dwelling)$/.test(kind ?? ''));
  if (phrase.startsWith('has ') && owned && /^has (?:an?|\d+|two|three)$/.test(phrase))
    return stemOf('own');
  if (/^works? (?:at|for|as)$/.test(phrase) && !words[at - 1]?.possessive) return stemOf('work');
  const word = words[at];
  // "Her own car", "a fire" and "the lives of others" claim none of this.
  const noun =
    words[at - 1]?.possessive === true ||
    (HOMONYMS.has(word?.stem ?? '') && isInNounPhrase(words, at));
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

/** What is left: a weighty claim that the source has no ground for, or too many lesser ones. */
export function checkInference(comparison: Comparison): Fault | null {
  const { words, english } = comparison;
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

  return checkOwnWords(comparison, new Set(weighty.keys()));
}
