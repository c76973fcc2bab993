import { ADVERBS, DETERMINERS, PREPOSITIONS } from './function-words.js';
import { endsInS, isCommonWord, isGerund } from './inflect.js';
import { matches } from './pattern.js';
import { wordSet } from './word-set.js';
import type { Word, Words } from './words.js';

/** What one works at or for that is no employer. */
const CIRCUMSTANCES = wordSet(`
  home night noon midnight dawn work school college university uni church reception sea height scale pace
  speed times weekends nights free fun money peanuts hours days ages government myself someone it that`);
const AFTER_WORK = '* work|works|working|job at|for';
const BEFORE_A_NAME = [
  '* live|lives|living|based in',
  '* moved|relocated to',
  '*? i|we just|recently? joined|left',
  '* named|called',
  '* name is',
];
const BEFORE_A_HOLDER = '*? my|our new? #Actor is now?';
const NO_NAME = /(?:ed|ly|time|[lo]or|[st]ion|[ir]ty|ness|ment|[ae]nce|bia|ism)$/;
const ADJECTIVAL = /(?:y|ic|ous|ive|ful|less|ish|[ae]nt|al|[ai]ble)$/;

function isPlainName(word: Word, before: Words, next: Word | undefined): boolean {
  const { lower, tags } = word;
  const ends =
    next === undefined ||
    next.tags.has('Sign') ||
    next.tags.has('When') ||
    /^(?:now|as|and|with|in)$/.test(next.lower);
  const grammar = [ADVERBS, DETERMINERS, PREPOSITIONS, CIRCUMSTANCES].some((set) => set.has(lower));
  if (!ends || grammar || !/^\p{Ll}{3,}$/u.test(word.text) || isGerund(lower)) return false;
  if (['Name', 'Pronoun', 'When', 'Number', 'Date'].some((tag) => tags.has(tag))) return false;
  const unknown = !isCommonWord(lower) && !/[^aeiosu]s$/.test(lower) && !NO_NAME.test(lower);
  if (matches(before, BEFORE_A_HOLDER)) return unknown && !ADJECTIVAL.test(lower);
  // Many a firm is named with a common word, but "for" takes too many of those.
  const firm = before.at(-1)?.lower === 'at' && !endsInS(lower) && !NO_NAME.test(lower);
  return matches(before, AFTER_WORK)
    ? unknown || firm
    : unknown && matches(before, ...BEFORE_A_NAME);
}

/** "dr shah", but not the "ms" of a timeout. */
function isTitled(words: Words, at: number): boolean {
  return (
    /^(?:dr|mr|mrs|prof)$/.test(words[at]?.lower ?? '') && /^\p{L}/u.test(words[at + 1]?.text ?? '')
  );
}

/** Whoever types without capitals shows a name only by its place: "i work at globex". */
export function withPlainNames(words: readonly Word[]): readonly Word[] {
  if (words.some(({ text }, i) => i > 0 && text !== 'I' && /\p{Lu}/u.test(text))) return words;
  return words.map((word, i) =>
    isTitled(words, i) ||
    isTitled(words, i - 1) ||
    isPlainName(word, words.slice(Math.max(0, i - 5), i), words[i + 1])
      ? { ...word, tags: new Set(['Name', 'Noun']) }
      : word,
  );
}
