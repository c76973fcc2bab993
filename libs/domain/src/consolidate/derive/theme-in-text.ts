import { endsInS, isGerund, thirdPersonOf } from '../../write/grammar/inflect.js';
import { has, type Word, type Words } from '../../write/grammar/words.js';
import { compoundOf } from '../reading/mentions.js';
import type { ReadMemory } from '../reading/read-memory.js';
import { commonestOf } from './derived.js';

/** A theme as its evidence mostly puts it: "pottery", "their dance studio", "recipes". */
export function themeInText(key: string, evidence: readonly ReadMemory[]): string {
  const uses = evidence.flatMap(({ themes, words }) =>
    themes
      .filter((mention) => mention.key === key)
      .map((mention) => {
        const at = words.findIndex((word) => word === mention.words[0]);
        const next = isNoun(words[at + 1]) ? words[at + 1]?.lower : undefined;
        const opener = next === undefined ? openerOf(words, at) : '';
        return { noun: compoundOf(mention, words), next, opener };
      }),
  );
  const noun = commonestOf(uses.map((use) => use.noun)) ?? key;
  const [{ next } = { next: undefined }] = uses;
  if (next !== undefined && uses.every((use) => use.next === next))
    return pluralOf(`${noun} ${next}`);
  const openers = uses.filter((use) => use.noun === noun).map(({ opener }) => opener);
  const opener = commonestOf(openers.toSorted()) ?? '';
  if (opener === 'the' || opener === 'their') return `${opener} ${noun}`;
  return openers.includes('a') ? pluralOf(noun) : noun;
}

function isNoun(word: Word | undefined): boolean {
  return has(word, 'Noun') && !has(word, 'Pronoun', 'Possessive', 'Name', 'Date');
}

function openerOf(words: Words, at: number): string {
  if (isGerund(words[at]?.lower ?? '')) return '';
  const opener = words.slice(0, at).findLast((word) => !has(word, 'Adjective') && !isNoun(word));
  if (/^(?:my|our|their)$/.test(opener?.lower ?? '')) return 'their';
  if (/^(?:an?|another)$/.test(opener?.lower ?? '')) return 'a';
  return opener?.lower === 'the' ? 'the' : '';
}

/** A regular noun takes the ending that a verb does. */
function pluralOf(noun: string): string {
  return endsInS(noun) ? noun : thirdPersonOf(noun);
}
