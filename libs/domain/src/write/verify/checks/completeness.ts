import { isClaim, shown } from '../comparison.js';
import type { Comparison, Fault } from '../comparison.js';
import { DETERMINERS, PREPOSITIONS } from '../lexicon/word-classes.js';
import { isVerbAt } from '../reading/clauses.js';
import { phraseAt } from '../reading/words.js';
import type { Word } from '../reading/words.js';

const OPENS_WITH_PRONOUN = /^(?:he|she|they|his|her|their|(?:it|this|that) (?:is|was|has|will))\b/;
const CUT_OFF = /^(?:a|an|the|my|and|or|but|because|is|are|named|called)$/;
const NEEDS_ITS_OBJECT = /^(?:in|at|to|of|with|from|for|has)$/;

function danglingPronoun(words: readonly Word[]): Word | undefined {
  const opening = phraseAt(words, 0, 12);
  // "It is important to the user that ..." points ahead, not back.
  if (OPENS_WITH_PRONOUN.test(opening) && !/^it .* (?:to|that|for) /.test(opening)) return words[0];
  const at = words.findIndex(
    ({ lower }, i) =>
      /^(?:it|them|him)$/.test(lower) ||
      (i === words.length - 1 && /^(?:that|this|there|her)$/.test(lower)),
  );
  const claims = words.filter(isClaim).length;
  const nouns = words.slice(0, at).filter((word, i) => isClaim(word) && !isVerbAt(words, i));
  // In "Ana called Bo and thanked him", the other person is right there.
  const people = new Set(words.slice(0, at).flatMap(({ person }) => person ?? []));
  if (people.size > 1 && /^(?:him|her)$/.test(words[at]?.lower ?? '')) return undefined;
  return at >= 0 && nouns.length === 0 && claims < 3 ? words[at] : undefined;
}

function isFragment({ words, clauses, english }: Comparison): boolean {
  const said = words.filter(({ role }) => role !== 'grammar').length;
  const [first, last] = [words[0], words.at(-1)];
  if (!first || !last || said === 0) return true;
  if (!english) return false;
  if (
    words.length < 2 ||
    (CUT_OFF.test(last.text) && said < 4) ||
    /^(?:the|and|but|because)$/.test(last.text)
  )
    return true;
  if (NEEDS_ITS_OBJECT.test(last.lower) && said < 2) return true;
  const phrase = DETERMINERS.has(first.lower) || PREPOSITIONS.has(first.lower);
  return (
    phrase &&
    words.length < 4 &&
    !words.some(({ person }) => person !== null) &&
    !clauses.some(({ hasVerb }) => hasVerb)
  );
}

/** A memory is read alone, long after its conversation. */
export function checkCompleteness(comparison: Comparison): Fault | null {
  if (isFragment(comparison))
    return { check: 'completeness', reason: 'It is not a whole statement.' };
  const { english, words, candidate } = comparison;
  const pronoun = english && candidate.type !== 'instruction' ? danglingPronoun(words) : undefined;
  return pronoun
    ? { check: 'completeness', reason: `It does not say what ${shown(pronoun)} refers to.` }
    : null;
}
