import { isFunctionWord } from './function-words.js';
import { stem } from './stem.js';
import { wordsOf } from './tokenize.js';

const MAX_ENTITIES = 8;
/** A long text names too much for any of it to be what the text is about. */
const MAX_LENGTH = 2000;
const NONE: readonly string[] = [];

const CAPITALISED = String.raw`\p{Lu}\p{L}{1,30}`;
/** A name after a comma is mostly the person addressed. */
const INSIDE_A_SENTENCE = String.raw`(?<=[\p{L}\p{N}] ["“'(]?)${CAPITALISED}`;
/** Every first word has a capital, so it counts only as the subject or the owner of something. */
const AS_SUBJECT = String.raw`\b${CAPITALISED}(?=['’]s | (?:is|was|has|had|will|\p{Ll}{2,20}(?:s|ed))\b)`;
/** `billing_api`, `src/main.ts`, `OPS-142`, `k8s`. */
const IDENTIFIER = String.raw`\b[A-Za-z]{1,30}(?:[_/][A-Za-z\d]|-?\d)[\w/.-]{0,60}\b`;
const ENTITY = new RegExp([IDENTIFIER, INSIDE_A_SENTENCE, AS_SUBJECT].join('|'), 'gu');
const DATE_WORD =
  /^(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?|january|february|march|april|june|july|august|september|october|november|december)$/;

/** The terms by which a text's entities are indexed: those already known, then those that it shows. */
export function entityTermsOf(text: string, known: readonly string[]): readonly string[] {
  const shown = text.length > MAX_LENGTH ? [] : (text.match(ENTITY) ?? []);
  const words = [
    ...known.flatMap(wordsOf),
    // An identifier's first form is the whole of it.
    ...shown.flatMap((name) => wordsOf(name).slice(0, 1)),
  ].filter((word) => word.length > 1 && !isFunctionWord(word) && !DATE_WORD.test(word));
  return words.length === 0 ? NONE : [...new Set(words.map(stem))].slice(0, MAX_ENTITIES);
}
