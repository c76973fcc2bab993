import type { Moment } from '#contracts';
import { findDates } from '../../../time/find-dates.js';
import type { DatePhrase } from '../../../time/find-dates.js';
import { clausesOf } from './clauses.js';
import type { Clause } from './clauses.js';
import { markMoods } from './mood.js';
import { markForeignNegation, markNegation } from './negation.js';
import { markPeople } from './people.js';
import type { Cast } from './people.js';
import { markQuantities } from './quantities.js';
import type { Quantity } from './quantities.js';
import type { Range } from './find-quote.js';
import { wordsOf } from './words.js';
import type { Word } from './words.js';

export interface Sentence extends Range {
  readonly words: readonly Word[];
  readonly clauses: readonly Clause[];
  readonly quantities: readonly Quantity[];
  readonly dates: readonly DatePhrase[];
  readonly question: boolean;
}

export interface Voice {
  readonly cast: Cast;
  readonly said: Moment;
  readonly english: boolean;
  readonly inCandidate: boolean;
}

const SENTENCE_END = /[.!?…]["”'’)\]]?\s|[\n。！？]/;
const ABBREVIATION = /^(?:\p{L}|dr|mr|mrs|ms|st|prof|vs|jan|feb|aug|sept?|oct|nov|dec)$/u;

function endsSentence(previous: Word | undefined, { gap }: Word): boolean {
  if (previous === undefined || !SENTENCE_END.test(gap)) return false;
  return gap !== '. ' || !ABBREVIATION.test(previous.lower);
}

/** "On" and "off" are values in "alerts are off" and "turned on the heating". */
function markSwitches(all: readonly Word[]): void {
  for (const [at, word] of all.entries()) {
    const next = all[at + 1];
    const state = /^(?:is|are|turn|turns|turned|switched|now)$/.test(all[at - 1]?.lower ?? '');
    if (
      state &&
      (word.lower === 'off' ||
        (word.lower === 'on' && (!next || next.gap !== ' ' || all[at - 1]?.stem === 'turn')))
    )
      word.role = 'claim';
  }
}

/** Reads a text as far as the checks need: who, what, how many, when, and how it is meant. */
export function readSentences(
  text: string,
  { cast, said, english, inCandidate }: Voice,
): Sentence[] {
  const all = wordsOf(text, english);
  const dates = findDates(text, said);
  let next = 0;
  for (const word of all) {
    while ((dates[next]?.index ?? Infinity) + (dates[next]?.text.length ?? 0) <= word.index) next++;
    if (word.index >= (dates[next]?.index ?? Infinity)) word.role = 'date';
  }
  markSwitches(all);
  markPeople(
    all.filter(({ role }) => role !== 'date'),
    cast,
    inCandidate,
  );

  const starts = all.flatMap((word, at) =>
    at === 0 || endsSentence(all[at - 1], word) ? [at] : [],
  );
  return starts.map((first, at) => {
    const words = all.slice(first, starts[at + 1]);
    const start = words[0]?.index ?? 0;
    const end = all[starts[at + 1] ?? all.length]?.index ?? text.length;
    const question = /[?？]/.test(text.slice(words.at(-1)?.index, end));
    const quantities = markQuantities(words, text);
    const clauses = clausesOf(words);
    if (english) markNegation(clauses);
    else markForeignNegation(clauses);
    markMoods(clauses, question);
    const within = dates.filter(({ index }) => index >= start && index < end);
    return { start, end, words, clauses, quantities, dates: within, question };
  });
}
