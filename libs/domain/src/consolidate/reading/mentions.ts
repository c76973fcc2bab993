import { fold } from '../../recall/terms/fold.js';
import { isFunctionWord } from '../../recall/terms/function-words.js';
import { ADVERBS } from '../../write/grammar/function-words.js';
import { isGerund } from '../../write/grammar/inflect.js';
import { has, isIn, type Word, type Words } from '../../write/grammar/words.js';
import { ABSTRACT_NOUNS, EVALUATIVE } from '../../write/verify/lexicon/abstractions.js';
import { isTimeKind, kindOf } from '../../write/verify/lexicon/kinds.js';
import { stemOf } from '../../write/verify/lexicon/word-classes.js';
import { LIGHT_VERBS, SITTINGS, termOf, VAGUE_NOUNS } from './lexicon.js';

/** A name or a noun: `key` is equal for its spellings, and `text` is how it stood. */
export interface Mention {
  readonly key: string;
  readonly text: string;
  readonly words: Words;
}

const TITLE: RegExp = /^(?:the|dr|mr|mrs|ms|prof|professor|doctor|aunt|uncle) (?=\S)/;
const LEGAL_FORM: RegExp = / (?:inc|ltd|llc|gmbh|corp|corporation|plc|co)$/;

/** Equal for spellings of a name that differ in case, accents, punctuation, title or legal form. */
export function entityKeyOf(name: string): string {
  return fold(name)
    .replace(/['’]s?$/, '')
    .replace(/[.'’]|(?<=\p{L}{3})\+/gu, '')
    .replace(/[^\p{L}\p{N}\p{M}+#]+/gu, ' ')
    .trim()
    .replace(TITLE, '')
    .replace(LEGAL_FORM, '');
}

export function namesIn(words: Words): Mention[] {
  const runs: Word[][] = [];
  for (const [i, word] of words.entries()) {
    const before = words[i - 1];
    const isOpen = before !== undefined && runs.at(-1)?.at(-1) === before;
    const joins = /^(?:of|&)$/.test(word.lower) && isOpen && joinsNames(before, words[i + 1]);
    if (!isName(word) && !joins) continue;
    if (isOpen && !has(before, 'Owner', 'Quoted') && !has(word, 'Quoted')) runs.at(-1)?.push(word);
    else runs.push([word]);
  }
  return runs
    .map((run) => {
      const text = run
        .map((word) => word.text)
        .join(' ')
        .replace(/^["“'‘`]|[.,!]?["”'’`]$/g, '')
        .replace(/['’]s$/, '');
      return { key: entityKeyOf(text), text, words: run };
    })
    .filter(({ key }) => key.length > 1 && !isFunctionWord(key));
}

function isName(word: Word | undefined): boolean {
  if (word === undefined || word.text.startsWith('[')) return false;
  const isWritten = /\p{Lu}/u.test(word.text) || has(word, 'Quoted', 'Place', 'Person');
  return has(word, 'Code') || (has(word, 'Name') && isWritten && !isTimeKind(kindOf(word.lower)));
}

/** "University of Leeds" is one name, and "Ann of Leeds" two. */
function joinsNames(before: Word, after: Word | undefined): boolean {
  return isName(after) && !has(before, 'Person');
}

/** The concrete things and activities that the words are about. */
export function themesIn(words: Words): Mention[] {
  return words.flatMap((word, i) => {
    const text = word.lower.replace(/'s?$/, '');
    const isThing = has(word, 'Noun') || isActivity(word, words[i - 1]);
    const isOther = has(word, 'Name', 'Code', 'Pronoun', 'Date') || isIn(word, ADVERBS);
    return isThing && !isOther && isConcrete(text)
      ? [{ key: termOf(text), text, words: [word] }]
      : [];
  });
}

function isActivity({ lower }: Word, before: Word | undefined): boolean {
  const introduces = /^(?:go|goes|going|went|gone|love|like|enjoy|start|up|into)(?:s|e?d)?$/;
  return isGerund(lower) && introduces.test(before?.lower ?? '');
}

function isConcrete(noun: string): boolean {
  const [stem, term] = [stemOf(noun), termOf(noun)];
  return (
    noun.length > 2 &&
    !isFunctionWord(noun) &&
    !isTimeKind(kindOf(noun)) &&
    !/(?:ness|ance|ence|ity|ship)$/.test(noun) &&
    ![ABSTRACT_NOUNS, EVALUATIVE, LIGHT_VERBS].some((set) => set.has(stem)) &&
    ![VAGUE_NOUNS, SITTINGS].some((set) => set.has(term))
  );
}

/** A noun with the word before it, if that says what sort it is: "dance studio", "mental health". */
export function compoundOf({ words: [head], text }: Mention, words: Words): string {
  const before = words[words.findIndex((word) => word === head) - 1];
  if (before === undefined || has(before, 'Pronoun', 'Possessive', 'Owner', 'Name')) return text;
  const sorts = has(before, 'Adjective') && /(?:al|ic|less|line)$/.test(before.lower);
  const qualifies = has(before, 'Noun') || sorts;
  return qualifies && !EVALUATIVE.has(stemOf(before.lower)) ? `${before.lower} ${text}` : text;
}
