import { ABSTRACT_NOUNS, CATEGORIES, EVALUATIVE, GLUE } from '../lexicon/abstractions.js';
import { isTimeKind } from '../lexicon/kinds.js';
import { FRAMING } from '../lexicon/paraphrases.js';
import { rootOf } from '../lexicon/roots.js';
import { DETERMINERS, PREPOSITIONS, tagsOf } from '../lexicon/word-classes.js';
import { isVerbAt } from './clauses.js';
import type { Word } from './words.js';

/**
 * How much a word says about the world, the least first.
 * - `wording`: it frames, joins or judges.
 * - `notion`: a common abstract noun.
 * - `quality`: an adjective, an adverb or a verb.
 * - `generality`: a noun made from one of those ("knitting"), or for a class of things ("furniture").
 * - `thing`: any other noun, and any word that is unknown.
 */
export type Substance = 'wording' | 'notion' | 'quality' | 'generality' | 'thing';

const DERIVED_NOUN = /..(?:[st]ion|ness|ment|ity|[ae]nc[ey]|ship|hood|ism|ing)s?$|ities$/;
const DERIVED_QUALITY = /..(?:ive|ful|ous|[ai]ble|less|ical|[ae]ntal|ional|ly|ed)$/;

function joins(word: Word | undefined): word is Word {
  return word !== undefined && /^[ -]$/.test(word.gap);
}

/** After "a", "her" or "with", and any words that describe it, a word is no verb: "her new drum kit". */
export function isInNounPhrase(words: readonly Word[], at: number): boolean {
  const inflected = /(?:[^s]s|ed|ing)$/.test(words[at]?.lower ?? '');
  for (let back = at - 1; back >= at - 4 && joins(words[back + 1]); back--) {
    const other = words[back];
    if (other === undefined) break;
    const { lower, possessive, role } = other;
    if (possessive || (DETERMINERS.has(lower) && lower !== 'that')) return true;
    if (PREPOSITIONS.has(lower)) return lower !== 'to' && !inflected;
    if (role !== 'claim' || /[^s]s$/.test(lower) || (inflected && !modifies(other))) break;
  }
  return false;
}

function modifies({ lower }: Word): boolean {
  const tags = tagsOf(lower);
  return (
    /Adjective|Comparable/.test(tags) ||
    (DERIVED_QUALITY.test(lower) && !/Singular|Noun/.test(tags))
  );
}

/** An everyday thing, unless the word is at work as a verb: "Ana trains", "to train a team". */
export function namesAKind(words: readonly Word[], at: number): boolean {
  const [previous, word, next] = [words[at - 1], words[at], words[at + 1]];
  if (word?.kind === undefined) return false;
  if (!previous || previous.possessive || !joins(next) || isTimeKind(word.kind)) return true;
  const hasObject = next.role === 'claim' || next.possessive || DETERMINERS.has(next.lower);
  const acts = previous.person !== null || (previous.lower === 'to' && hasObject);
  return !(acts && isVerbAt(words, at));
}

export function substanceOf(words: readonly Word[], at: number): Substance {
  const word = words[at];
  if (word === undefined) return 'wording';
  const { stem, lower } = word;
  if (namesAKind(words, at)) return 'thing';
  if (FRAMING.has(stem) || GLUE.has(stem)) return 'wording';
  if (EVALUATIVE.has(stem) || EVALUATIVE.has(rootOf(lower))) return 'wording';
  if (ABSTRACT_NOUNS.has(stem)) return 'notion';
  if (CATEGORIES.has(stem)) return 'generality';
  const noun = isInNounPhrase(words, at);
  const next = words[at + 1];
  const last = noun && !(joins(next) && next.role === 'claim');
  if (/Adverb|Comparative|Superlative/.test(tagsOf(lower))) return 'quality';
  if (modifies(word) && (!last || DERIVED_QUALITY.test(lower))) return 'quality';
  if (DERIVED_NOUN.test(lower)) return 'generality';
  return !noun && isVerbAt(words, at) ? 'quality' : 'thing';
}
