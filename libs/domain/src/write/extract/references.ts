import { isRelation } from '../classify/party.js';
import { FINITE_AUXILIARIES, PREPOSITIONS, SUBORDINATORS } from '../grammar/function-words.js';
import { endsInS, isPastForm } from '../grammar/inflect.js';
import { wordSet } from '../grammar/word-set.js';
import { has, isIn } from '../grammar/words.js';
import type { Word, Words } from '../grammar/words.js';
import { isConcrete } from './substance.js';

const LISTENER = wordSet("you your yours yourself y'all ya u");
const POINTERS = wordSet('this these those here such ones');
/** "This repo" points at no earlier words. It is where the work goes on, today and next week. */
const WORKPLACES = wordSet(
  'repo repository monorepo codebase project workspace service cluster company organisation organization team',
);
/** A statement cannot end on one of these. */
const UNFINISHED = new Set([
  ...PREPOSITIONS,
  ...SUBORDINATORS,
  ...wordSet('and or the a an my that than like how what'),
]);

function dangles(word: Word, i: number, words: Words): boolean {
  const earlier = words.slice(0, i);
  const [previous, next] = [words[i - 1], words[i + 1]];
  if (word.lower === 'this' && isIn(next, WORKPLACES)) return false;
  if (
    isIn(word, LISTENER) ||
    isIn(word, POINTERS) ||
    (word.lower === 'let' && next?.lower === 'us')
  )
    return true;
  // At the very end, "for it" or "with them" seldom means anything in the same statement.
  const trails =
    next === undefined && i > 0 && /^(?:for|with|about|of)$/.test(previous?.lower ?? '');
  if (trails && /^(?:it|them)$/.test(word.lower)) return true;
  switch (word.lower) {
    case 'it':
    case 'its':
      return (
        !earlier.some((noun) => isConcrete(noun) && !isRelation(noun)) || previous?.lower === 'of'
      );
    case 'they':
    case 'them':
    case 'their':
    case 'em':
      return (
        i === 0 ||
        !earlier.some(
          (noun) =>
            has(noun, 'Noun') &&
            !has(noun, 'Pronoun') &&
            (endsInS(noun.lower) || /^(?:people|family|children|team)$/.test(noun.lower)),
        )
      );
    case 'he':
    case 'she':
    case 'him':
    case 'his':
    case 'her':
      return !earlier.some(
        (noun) =>
          isRelation(noun) ||
          has(noun, 'Name') ||
          (has(noun, 'Actor') && !has(noun, 'Possessive') && previous?.lower !== 'like'),
      );
    case 'that':
      if (i > 1 && has(next, 'Verb') && !isIn(previous, PREPOSITIONS) && earlier.some(isConcrete))
        return false;
      return (
        next === undefined ||
        i === 0 ||
        isIn(previous, PREPOSITIONS) ||
        (!has(previous, 'Noun', 'Adjective') &&
          !has(next, 'Pronoun', 'Determiner', 'Possessive', 'Name'))
      );
    case 'there':
      return !isIn(next, FINITE_AUXILIARIES) && !earlier.some((noun) => has(noun, 'Name'));
    case 'one':
      return next?.lower !== 'of' && !has(next, 'Noun', 'Adjective') && !earlier.some(isConcrete);
    default:
      return false;
  }
}

/** Whether the words make sense to a reader who has nothing else. */
export function standsAlone(words: Words): boolean {
  const last = words.at(-1);
  const unfinished =
    isIn(last, UNFINISHED) &&
    !(last?.lower === 'while' && words.at(-2)?.lower === 'a') &&
    !has(last, 'Name') &&
    !/^(?:on|in|over|to|with|for)$/.test(last?.lower ?? '');
  const unpaired = words.filter(({ text }) => /^[()"“”]$/.test(text)).length % 2 === 1;
  return !unfinished && !unpaired && !words.some(dangles);
}

/** The words, then the same with one more trailing clause cut off each time. */
export function shortenings(words: Words, verbEnd: number): Words[] {
  const cuts = words.flatMap((word, i) => {
    const joins =
      word.lower === 'and' && (has(words[i + 1], 'Verb', 'Adverb') || has(words[i + 1], 'Pronoun'));
    const breaks =
      (has(word, 'Sign') && !/^[)&%]$/.test(word.text)) ||
      isIn(word, SUBORDINATORS) ||
      joins ||
      (word.lower === 'you' &&
        has(words[i - 1], 'Singular', 'Plural') &&
        isPastForm(words[i + 1]?.lower ?? '')) ||
      (isIn(word, PREPOSITIONS) &&
        word.lower !== 'of' &&
        i > verbEnd + 1 &&
        has(words[i - 1], 'Noun', 'When') &&
        !has(words[i - 1], 'Pronoun') &&
        words.slice(i + 1, i + 2).some((next) => dangles(next, 0, [next])));
    const intensifies =
      word.lower === 'so' &&
      has(words[i + 1], 'Adjective', 'Adverb', 'Determiner') &&
      !isIn(words[i + 2], FINITE_AUXILIARIES);
    return i > verbEnd && breaks && !intensifies && !has(words[i - 1], 'Sign') ? [i] : [];
  });
  const comments = cuts.find(
    (i) =>
      words[i]?.text === ',' &&
      words[i + 1]?.lower === 'which' &&
      !words.slice(i).some((word) => has(word, 'Number', 'Name', 'When')),
  );
  const ends = [words.length, ...cuts.reverse()].filter(
    (end) => comments === undefined || end <= comments,
  );
  return ends.map((end) => words.slice(0, end));
}
