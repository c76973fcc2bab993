import nlp from 'compromise/two';
import { LRUCache } from 'lru-cache';
import { stemmer } from 'stemmer';
import { z } from 'zod';
import { baseOf, isPastForm, mayBeVerb, singularOf } from '../../grammar/inflect.js';
import { wordGroups, wordSet } from '../../grammar/word-set.js';

const Table = z.custom<Record<string, unknown>>((value) => typeof value === 'object');
const { lexicon } = z.object({ one: z.object({ lexicon: Table }) }).parse(nlp.model()).one;

/** What compromise's lexicon says of a lower-case word, such as `City`; empty if nothing. */
export function tagsOf(word: string): string {
  return Object.hasOwn(lexicon, word) ? String(lexicon[word]) : '';
}

/** Ways to undo a verb's ending, the likelier first: "dies" is of "die", and "flies" of "fly". */
const ENDINGS: readonly (readonly [RegExp, string])[] = [
  [/(?<=e)[sd]$/, ''],
  [/ie[sd]$/, 'y'],
  [/(?<=^.)ying$/, 'ie'],
  [/ing$/, 'e'],
  [/(?:es|ed|ing)$/, ''],
  [/([^aeiou])\1(?:es|ed|ing)$/, '$1'],
  [/(?<=c)k(?:ed|ing)$/, ''],
];
/** Forms that the lexicon lacks, or gives to another word. */
const IRREGULAR = wordGroups({
  be: 'being',
  sing: 'singing',
  free: 'freed',
  drink: 'drunk',
  know: 'known',
  fly: 'flown',
  wear: 'worn',
  break: 'broken',
  freeze: 'frozen',
  draw: 'drew',
  lead: 'led',
  feed: 'fed',
  flee: 'fled',
  bleed: 'bled',
  breed: 'bred',
  speed: 'sped',
  bend: 'bent',
  spill: 'spilt',
});

/** The stemmer alone parts "goes" from "go" and "added" from "add". */
function plainVerbOf(word: string): string {
  const irregular = IRREGULAR.get(word);
  if (irregular !== undefined) return irregular;
  // "Seed" and "thing" only look as if they had an ending.
  if (/^[^aeiouy]*(?:e?ed|ing)$/.test(word)) return word;
  const plain = ENDINGS.map(([ending, put]) => word.replace(ending, put)).find(
    (form) => form !== word && (mayBeVerb(form) || form === 'do'),
  );
  return plain ?? (isPastForm(word) && !word.endsWith('ed') ? baseOf(word) : word);
}

function workOutStem(word: string): string {
  const base = plainVerbOf(word);
  const single = /(?:men|ren|ves)$/.test(base) && base !== 'lives' ? singularOf(base) : base;
  return stemmer(
    single
      .replace(/(?<=\w{3})our(?=s?$|ite|hood|ful|ed|ing)/, 'or')
      .replace(/(?<=\w{3})is(?=e[sd]?$|ing|ation)/, 'iz')
      .replace(/(?<=\w{2})tre(?=s?$)/, 'ter'),
  );
}

const STEMS = new LRUCache<string, string>({ max: 10_000, memoMethod: workOutStem });

/** Equal for the forms of one word, and for its British and American spellings. */
export function stemOf(word: string): string {
  return /^[a-z]{3,30}$/.test(word) ? STEMS.memo(word) : word;
}

export function stemSet(words: string): ReadonlySet<string> {
  return new Set([...wordSet(words)].map(stemOf));
}

export const FIRST_PERSON: ReadonlySet<string> = wordSet(
  'i me my mine myself we us our ours ourselves',
);
export const SECOND_PERSON: ReadonlySet<string> = wordSet('you your yours yourself');
export const POSSESSIVES: ReadonlySet<string> = wordSet('my our your his her their its');
export const SUBJECT_PRONOUNS: ReadonlySet<string> = wordSet('i we he she they');
export const DETERMINERS: ReadonlySet<string> = wordSet(
  'a an the this that these those some any another each every',
);
export const FORMS_OF_BE: ReadonlySet<string> = wordSet('am is are was were be been being');
export const AUXILIARIES: ReadonlySet<string> = wordSet(
  'am is are was were do does did have has had will would can could shall should may might must',
);
export const PREPOSITIONS: ReadonlySet<string> = wordSet(
  `about above across after against along among around as at before behind below beside between by
  during for from in inside into near of off on onto out outside over per since than through
  throughout to toward towards under until up down upon via with within without`,
);

/** Words that carry grammar, and no claim of their own. */
export const FUNCTION_WORDS: ReadonlySet<string> = new Set([
  ...FIRST_PERSON,
  ...SECOND_PERSON,
  ...POSSESSIVES,
  ...SUBJECT_PRONOUNS,
  ...DETERMINERS,
  ...FORMS_OF_BE,
  ...AUXILIARIES,
  ...PREPOSITIONS,
  ...wordSet(`him them it hers theirs himself herself themselves themself itself oneself there here and or
    but so because if when while where which who whom whose what why how whether though although
    however then also too very really just still already yet now currently recently lately even
    only quite rather much many more most such all both other others same not no nor neither never
    none yes yeah yep oh ok okay well please hey hi hello thanks sorry actually anyway btw having doing done
    something someone anything anyone everything everyone nothing nobody thing things lot lots bit
    ever again anymore longer instead either else soon ago due etc`),
]);
