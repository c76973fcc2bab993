import type { Classification } from '#contracts';
import {
  ADVERBS,
  DETERMINERS,
  FINITE_AUXILIARIES,
  PREPOSITIONS,
} from '../grammar/function-words.js';
import { baseOf, singularOf } from '../grammar/inflect.js';
import { has, isIn } from '../grammar/words.js';
import type { Words } from '../grammar/words.js';
import { UNNAMED_HUMAN } from '../turn.js';
import type { Reading } from './claim.js';
import { questionsFor } from './questions.js';

const MAX_TERMS = 12;
const IMPORTANCE = { instruction: 0.8, task: 0.6, fact: 0.4, event: 0.4 };

function entitiesOf(words: Words, subject: string): string[] {
  const names: string[][] = [];
  for (const [i, word] of words.entries()) {
    if (!has(word, 'Name', 'Code')) continue;
    const name = word.text.replace(/['’]s$/, '').replace(/^["“'‘`]|["”'’`]$/g, '');
    const continues = has(words[i - 1], 'Name') && !has(words[i - 1], 'Owner', 'Quoted');
    if (continues) names.at(-1)?.push(name);
    else names.push([name]);
  }
  const person = /^\p{Lu}/u.test(subject) && !subject.includes(' ') ? [subject] : [];
  const all = [...person, ...names.map((name) => name.join(' '))];
  return [...new Set(all)]
    .filter((name) => name.toLowerCase() !== UNNAMED_HUMAN)
    .slice(0, MAX_TERMS);
}

function keywordsOf(words: Words): string[] {
  const keywords = words
    .filter(
      (word) => has(word, 'Noun', 'Verb') && !has(word, 'Pronoun', 'Auxiliary', 'Copula', 'Name'),
    )
    .filter(
      (word) =>
        ![ADVERBS, DETERMINERS, FINITE_AUXILIARIES, PREPOSITIONS].some((set) => isIn(word, set)),
    )
    .map((word) =>
      has(word, 'Verb') ? baseOf(word.lower) : singularOf(word.lower.replace(/'s$/, '')),
    );
  return [...new Set(keywords)]
    .filter((word) => word.length > 2 && word !== UNNAMED_HUMAN)
    .slice(0, MAX_TERMS);
}

/** Completes a reading with what search and ranking want to know. */
export function classificationOf(found: Reading, words: Words, corrects: boolean): Classification {
  const { keyed, ...placed } = found;
  const specific = words.some((word) => has(word, 'Name', 'Number', 'When', 'Code'));
  const importance =
    IMPORTANCE[found.type] + (keyed && found.type === 'fact' ? 0.2 : 0) + (specific ? 0.1 : 0);
  // A date that is the value itself ("the deadline is 4 May") is not when the value began to hold.
  const since = words.find(
    ({ date }, i) =>
      date &&
      !found.value?.includes(date.date) &&
      !/^(?:until|by|before|for|to)$/.test(words[i - 1]?.lower ?? ''),
  );
  return {
    ...placed,
    corrects,
    heldFrom: keyed && found.type === 'fact' ? (since?.date?.from ?? null) : null,
    entities: entitiesOf(words, found.subject),
    keywords: keywordsOf(words),
    questions: questionsFor(found),
    importance: Math.round(importance * 10) / 10,
  };
}
