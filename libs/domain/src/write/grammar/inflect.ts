import nlp from 'compromise/two';
import { z } from 'zod';
import { wordGroups, wordSet } from './word-set.js';

/** compromise exposes its word-level transforms and its lexicon, but gives them no types. */
const Transform = z.custom<(word: string, model: object, form?: string) => unknown>(
  (value) => typeof value === 'function',
);
const Table = z.custom<Record<string, unknown>>((value) => typeof value === 'object');
const MODEL = nlp.model();
const { verb, noun } = z
  .object({
    two: z.object({
      transform: z.object({
        verb: z.object({ toInfinitive: Transform }),
        noun: z.object({ toSingular: Transform }),
      }),
    }),
  })
  .parse(nlp.methods()).two.transform;
const { one, two } = z
  .object({ one: z.object({ lexicon: Table }), two: z.object({ switches: Table }) })
  .parse(MODEL);

const IRREGULAR = wordGroups({
  be: 'am is are was were been being',
  have: 'has had having',
  do: 'does did done',
  go: 'goes went gone',
  get: 'got gotten',
  leave: 'left leaves',
  rise: 'rose risen',
  lay: 'laid',
  use: 'used uses',
  die: 'died dying',
  up: 'upped',
});
const UNCHANGED_IN_THE_PAST = wordSet('quit set put cut hit hurt shut split read let reset');
const IRREGULAR_PAST = wordSet('was were been had did done went gone got gotten left rose laid');

/** The parts of speech that the lexicon allows a word, such as `Noun|Verb`; empty if unknown. */
function entryOf(word: string): string {
  const inTable = (table: Record<string, unknown>): string => {
    const entry = Object.hasOwn(table, word) ? table[word] : '';
    return Array.isArray(entry) ? entry.join('|') : typeof entry === 'string' ? entry : '';
  };
  return inTable(two.switches) + inTable(one.lexicon);
}

function transformed(result: unknown, word: string): string {
  return typeof result === 'string' && result !== '' ? result : word;
}

export function isCommonWord(word: string): boolean {
  const entry = entryOf(word) || entryOf(singularOf(word));
  return entry !== '' && !/Name|Person|Place|City|Country|Region|Organization|Proper/.test(entry);
}

export function mayBeVerb(base: string): boolean {
  return /Verb|Infinitive|Present/.test(entryOf(base));
}

export function isPastForm(word: string): boolean {
  if (IRREGULAR_PAST.has(word) || /[^e]ed$|reed$/.test(word))
    return word.length > 3 || mayBePast(word);
  return !UNCHANGED_IN_THE_PAST.has(word) && mayBePast(word);
}

function mayBePast(word: string): boolean {
  const entry =
    entryOf(word) || entryOf(word.replace(/^(?:re|over|under|mis|out)(?=\p{L}{3})/u, ''));
  return IRREGULAR_PAST.has(word) || /Past|Participle/.test(entry);
}

export function isUnchangedInThePast(word: string): boolean {
  return UNCHANGED_IN_THE_PAST.has(word);
}

export function isGerund(word: string): boolean {
  return /[aeiouy].*ing$/.test(word.slice(-24)) && !/(?:thing|morning|evening|during)$/.test(word);
}

export function endsInS(word: string): boolean {
  return word.length > 2 && /[^siu']s$/.test(word);
}

/** The bare form of a word that is known to be a verb. */
export function baseOf(word: string): string {
  const irregular = IRREGULAR.get(word);
  if (irregular !== undefined) return irregular;
  if (!/^[a-z-]{3,24}$/.test(word)) return word;
  if (isGerund(word)) return transformed(verb.toInfinitive(word, MODEL, 'Gerund'), word);
  if (endsInS(word)) return transformed(verb.toInfinitive(word, MODEL, 'PresentTense'), word);
  if (!isPastForm(word)) return word;
  const base = transformed(verb.toInfinitive(word, MODEL, 'PastTense'), word);
  if (base !== word || !entryOf(word).includes('Participle')) return base;
  return transformed(verb.toInfinitive(word, MODEL, 'Participle'), word);
}

export function thirdPersonOf(base: string): string {
  if (base === 'have') return 'has';
  if (base === 'quiz') return 'quizzes';
  if (/(?:s|x|z|ch|sh|[^o]o)$/.test(base)) return `${base}es`;
  return /[^aeiou]y$/.test(base) ? `${base.slice(0, -1)}ies` : `${base}s`;
}

export function singularOf(word: string): string {
  if (!/^[a-z]{3,24}$/.test(word) || !(endsInS(word) || /(?:men|ren|ple)$/.test(word))) return word;
  return transformed(noun.toSingular(word, MODEL), word);
}
