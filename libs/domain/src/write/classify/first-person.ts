import { parseClause } from '../grammar/clause.js';
import { FINITE_AUXILIARIES, PREPOSITIONS } from '../grammar/function-words.js';
import { baseOf, endsInS, isPastForm, mayBeVerb } from '../grammar/inflect.js';
import { isModifier } from '../grammar/subject.js';
import { has, isIn, plainWord } from '../grammar/words.js';
import type { Word, Words } from '../grammar/words.js';
import { UNNAMED_HUMAN } from '../turn.js';

function pronoun(word: Word, lower: string): Word {
  return { ...word, text: lower, lower, tags: new Set(['Pronoun']) };
}

/** "The user cycles", but not "the user table". */
function actsAsSubject([next, ...rest]: Words): boolean {
  if (next === undefined) return false;
  const inflected =
    isPastForm(next.lower) ||
    (endsInS(next.lower) &&
      (mayBeVerb(baseOf(next.lower)) || !rest.some((word) => isIn(word, FINITE_AUXILIARIES))));
  return (
    inflected ||
    isIn(next, FINITE_AUXILIARIES) ||
    isModifier(next) ||
    /^(?:and|quit|set|put|read)$/.test(next.lower)
  );
}

/** Reads "the user" or the speaker's name as "I", so that both persons give one classification. */
export function asSpeaker(words: Words, speaker: string): Words {
  const names = [UNNAMED_HUMAN, speaker.toLowerCase()];
  const turned = words.map((word, i) => {
    if (names.some((name) => word.lower === `${name}'s`)) return pronoun(word, 'my');
    if (!names.includes(word.lower)) return word;
    if (!actsAsSubject(words.slice(i + 1)))
      return word.lower === UNNAMED_HUMAN ? word : pronoun(word, 'me');
    return pronoun(
      word,
      words[i + 1]?.lower === 'and' && words[i + 2]?.lower === 'others' ? 'we' : 'i',
    );
  });
  const isTurned = (i: number): boolean => turned[i] !== words[i];
  return turned.filter(({ lower }, i) => {
    const others = [i - 1, i - 2].some((at) => isTurned(at) && turned[at]?.lower === 'we');
    return !(lower === 'the' && isTurned(i + 1)) && !others;
  });
}

/** Notes leave their subject out ("Rows on Sundays", "Allergic to nuts"), or give only a pronoun. */
export function withImpliedSubject(words: Words, subjectIsKnown: boolean): Words {
  const [first, second, ...rest] = words;
  if (first === undefined || second === undefined) return words;
  const i = plainWord('i', 'Pronoun');
  if (/^(?:he|she)$/.test(first.lower)) return subjectIsKnown ? [i, second, ...rest] : words;
  const clause = parseClause(words.filter(({ text }) => text !== '.'));
  const verbless = clause === null || clause.rest.length === 0;
  if (!verbless || has(first, 'Person', 'Place') || words.some(({ text }) => text === ':'))
    return words;
  if ((has(first, 'Adjective') || /(?:ic|ant|ed)$/.test(first.lower)) && isIn(second, PREPOSITIONS))
    return [i, plainWord('am', 'Verb'), ...words];
  return endsInS(first.lower) && !has(first, 'Name') && !isIn(second, FINITE_AUXILIARIES)
    ? [i, ...words]
    : words;
}
