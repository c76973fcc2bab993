import { WEEKDAYS } from '../classify/lexicon/attributes.js';
import { ADVERBS, DETERMINERS, PREPOSITIONS } from '../grammar/function-words.js';
import { baseOf, isGerund, singularOf } from '../grammar/inflect.js';
import { wordSet } from '../grammar/word-set.js';
import { has, isIn } from '../grammar/words.js';
import type { Word, Words } from '../grammar/words.js';

/** Nouns that fit any life, and so say nothing of this one. */
const VAGUE = wordSet(`
  thing stuff something anything everything nothing someone anyone everyone somebody other people person
  lot bit ton load bunch couple kind sort type part piece way time moment day week month year while
  life world side end start point place spot area level case fact reason matter sense idea thought mind
  heart soul spirit feeling emotion mood vibe energy fun blast joy happiness love hope faith peace luck
  pride passion dream goal purpose meaning motivation inspiration strength courage confidence comfort
  support help advice tip suggestion recommendation question answer information info detail option
  example word chance opportunity possibility experience journey adventure path step progress growth
  change difference impact effort success challenge struggle obstacle setback problem issue trouble
  memory reminder future past best worst good great one plan look try shot break rest news update
  pic picture photo beauty power connection bond sake mine self myself ourselves today work stress
  balance focus boost touch thanks deal situation result process ride escape outlet source hang hunt surge trial error hurdle mix
  routine fan sucker favorite favourite fave few mission lesson perspective attitude mindset belief
  value voice eye hand smile wish magic wonder spark drive push leap plunge risk freedom care action
  conversation chat talk feedback view everyday going doing being getting trying living`);
const ABSTRACT = /(?:ness|ity|ance|ence|ment|tion|ship)$/;
const TANGIBLE = wordSet(`
  business university city community charity dance conference science insurance licence apartment
  tournament appointment equipment instrument document payment department assignment treatment
  deployment environment competition convention exhibition station vacation promotion presentation
  adoption medication subscription reservation application collection operation certification migration
  production internship scholarship championship membership fitness meditation`);

/** A word that names something in particular. */
export function isConcrete(word: Word): boolean {
  if (has(word, 'Name', 'Code')) return true;
  if (
    !has(word, 'Noun') ||
    has(word, 'Pronoun') ||
    [ADVERBS, DETERMINERS, PREPOSITIONS].some((set) => isIn(word, set))
  )
    return false;
  const noun = singularOf(word.lower.replace(/'s$/, ''));
  return !VAGUE.has(noun) && (!ABSTRACT.test(noun) || TANGIBLE.has(noun));
}

export function isSpecific(word: Word): boolean {
  return (
    has(word, 'Name', 'Code', 'When', 'Month') ||
    (WEEKDAYS.has(singularOf(word.lower)) && !word.lower.startsWith('week')) ||
    (has(word, 'Number') && word.lower !== 'one')
  );
}

function isPastime(words: Words, i: number): boolean {
  const word = words[i]?.lower ?? '';
  const follows = /^(?:like|love|enjoy|hate|stand|start|do|go|try|into|up|for)$/.test(
    baseOf(words[i - 1]?.lower ?? ''),
  );
  const alone =
    words[i + 1] === undefined ||
    has(words[i + 1], 'Connector', 'Sign', 'Adverb', 'When', 'Adjective');
  return isGerund(word) && follows && alone && !VAGUE.has(word);
}

/**
 * How much the words tell. A name, number or date counts most. A noun after "the" counts least,
 * since it leans on what the listener already knows.
 */
export function substanceOf(words: Words): number {
  const weights = words.map((word, i): number => {
    if (isSpecific(word)) return has(words[i - 1], 'Name') && has(word, 'Name') ? 0.5 : 1.5;
    if (!isConcrete(word)) return isPastime(words, i) ? 1 : 0;
    const known =
      words[i - 1]?.lower === 'the' ||
      (words[i - 2]?.lower === 'the' && !has(words[i - 1], 'Connector', 'Verb'));
    const place = words
      .slice(Math.max(0, i - 3), i)
      .some(({ lower }, j, near) => /^(?:to|at)$/.test(lower) && near[j + 1]?.lower === 'the');
    return known && !place ? 0.5 : 1;
  });
  return weights.reduce((sum, weight) => sum + weight, 0);
}
