import { ADVERBS, DETERMINERS, PREPOSITIONS } from '../grammar/function-words.js';
import { singularOf } from '../grammar/inflect.js';
import { wordSet } from '../grammar/word-set.js';
import { has, isIn } from '../grammar/words.js';
import type { Word } from '../grammar/words.js';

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
  balance focus boost touch thanks deal situation result process ride escape outlet source`);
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
  if (!has(word, 'Noun') || has(word, 'Pronoun') || [ADVERBS, DETERMINERS, PREPOSITIONS].some((set) => isIn(word, set))) return false;
  const noun = singularOf(word.lower.replace(/'s$/, ''));
  return !VAGUE.has(noun) && (!ABSTRACT.test(noun) || TANGIBLE.has(noun));
}
