import { ARTICLES, PREPOSITIONS } from '../../grammar/function-words.js';
import { singularOf } from '../../grammar/inflect.js';
import { isClockTime, isOrdinal } from '../../grammar/numbers.js';
import { capture, matches, splitAt } from '../../grammar/pattern.js';
import { wordSet } from '../../grammar/word-set.js';
import { has, isIn } from '../../grammar/words.js';
import type { Word, Words } from '../../grammar/words.js';
import { property } from '../claim.js';
import type { Reading } from '../claim.js';
import { APPROXIMATORS, ATTRIBUTES, TIME_UNITS } from '../lexicon/attributes.js';
import { keyWordsOf, valueOf } from '../normalise.js';
import { partyOf } from '../party.js';
import { happened, holds, isPerson } from '../statement.js';
import type { Statement } from '../statement.js';
import { countOf, facetOf } from './facets.js';

const UNINFORMATIVE = wordSet('total different whole collection every per each usually up down');
const REACHING = wordSet('hit reach pass cross');
const ONCE_A_DAY = wordSet('wake get start finish leave sleep go arrive');

function isNumber(word: Word, i: number, words: Words): boolean {
  if (/^(?:once|twice)$/.test(word.lower)) return /^(?:a|per|daily|weekly)$/.test(words[i + 1]?.lower ?? '');
  if (!has(word, 'Number') || (words[i + 1]?.lower === 'of' && !/\d\p{L}/u.test(word.lower))) return false;
  // Part of a name ("Pixel 8") or of a description ("a 5 km race").
  return !has(words[i - 1], 'Name') && !(isIn(words[i - 1], ARTICLES) && !isOrdinal(word.lower));
}

/** A statement that holds with one number in it: the same words with another number update it. */
export function readQuantity(statement: Statement): Reading | null {
  const { verb, tense, party, clause, negated } = statement;
  const intends = clause.progressive && tense === 'present' && statement.dated.some((word) => has(word, 'When'));
  const reaches = REACHING.has(verb) && happened(statement) && statement.core.slice(0, 2).some((word) => has(word, 'Number'));
  if (!(holds(statement) || tense === 'perfect' || reaches) || negated || intends) return null;
  const [words] = splitAt(statement.dated, ({ lower }) => lower === 'since');
  const [number, ...more] = words.filter(isNumber);
  if (number === undefined || more.length > 0) return null;
  const at = words.indexOf(number);
  const previous = words[at - 1];
  const frame = keyWordsOf(
    words.filter((word) => {
      const unit = TIME_UNITS.has(singularOf(word.lower)) || isClockTime(word.lower);
      return word !== number && !unit && ![UNINFORMATIVE, APPROXIMATORS, PREPOSITIONS].some((set) => isIn(word, set));
    }),
  );
  const timed = previous?.lower === 'at' || isClockTime(number.lower) || isClockTime(words[at + 1]?.lower ?? '');
  const labels = isOrdinal(number.lower) || (has(previous, 'Noun') && !has(words[at + 1], 'Noun'));
  const lasts = previous?.lower === 'for' || (isIn(previous, APPROXIMATORS) && words[at - 2]?.lower === 'for');
  const sure = timed ? ONCE_A_DAY.has(verb) : !labels && !/^(?:want|need|offer|sell|include|contain|add|buy)$/.test(verb);
  const measure = timed ? 'time' : lasts ? 'length' : labels ? 'number' : 'count';
  const stated = sure || verb === 'need' && matches(words, '* to|for *');
  const value = valueOf(words.slice(at));
  const possesses = reaches || /^(?:have|own|be|weigh)$/.test(verb);
  const weighs = isPerson(statement) && possesses && (verb === 'weigh' || matches(words, '*? #Number kg|kilos|lbs|pounds|stone'));
  if (weighs || verb === 'earn') return property(statement, party, [weighs ? 'weight' : 'salary'], value, 'one');
  const counts = possesses && frame.length > 0 && (measure === 'count' || (verb === 'be' && at <= 2 && has(words[at + 1], 'Plural')));
  const facet = counts ? countOf(frame, party.nouns.at(-1) ?? '') : [verb, ...frame, measure];
  return property(statement, party, facet, value, stated || counts ? 'one' : 'one-if-changed');
}

/** A measure named in passing: "…my best time of 91 seconds", "…my rent, which is 900". */
export function readMentionedMeasure(statement: Statement): Reading | null {
  const { rest, tense, speaker } = statement;
  const at = rest.findLastIndex(({ lower }, i) => /^(?:my|our|their|user's)$/.test(lower) && rest.slice(i).some((word) => has(word, 'Number')));
  if (at < 0 || tense === 'past' || tense === 'former') return null;
  const [phrase, value] = capture(rest.slice(at + 1), '* ,? which is now|currently? *', '* of *');
  const [owner] = rest.slice(at);
  if (owner === undefined || phrase === undefined || value === undefined || phrase.length > 4) return null;
  const party = partyOf([{ ...owner, lower: 'my', tags: new Set() }, ...phrase], speaker);
  const [amount] = splitAt(value, (word, i) => i > 1 || has(word, 'Sign') || isIn(word, PREPOSITIONS));
  if (!has(amount[0], 'Number') || !(ATTRIBUTES.has(party.nouns.at(-1) ?? '') || party.nouns.includes('best'))) return null;
  const facet = facetOf('', amount, party.nouns);
  return facet && property({ ...statement, negated: false }, party, facet.key, facet.value, facet.room);
}
