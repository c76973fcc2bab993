import type { Moment } from '#contracts';
import { clockOf, dayAt } from './calendar.js';
import { COUNTED_PHRASES } from './counted-phrases.js';
import { NEARBY_PHRASES } from './nearby-phrases.js';
import type { Reading } from './phrase.js';
import { tenseAround } from './tense.js';
import { WRITTEN_PHRASES } from './written-phrases.js';

/** A phrase that names a date. Its bounds are on the speaker's clock, as if that were UTC. */
export interface DatePhrase extends Reading {
  readonly index: number;
  readonly text: string;
}

const RULES = [...WRITTEN_PHRASES, ...COUNTED_PHRASES, ...NEARBY_PHRASES];
const GLANCE = 40;
/** Text with more than this of one form is a log or a table, and the rest is not worth its cost. */
const MOST_OF_A_FORM = 1000;

/** Every rule needs one of these, and most text has none. */
const HINT =
  /day|night|week|month|year|\d{4}|\b(?:ago|tomorrow|morning|afternoon|evening|quarter|decade|spring|summer|autumn|fall\b|winter|jan|feb|mar(?:ch)?\b|apr|may\b|jun|jul|aug|sep|oct|nov|dec(?:ember)?\b|mon\b|tue|weds?\b|thu|fri\b)/i;

/** Each date phrase in order. Where two overlap, the one that starts first wins, then the longer. */
export function findDates(text: string, said: Moment): DatePhrase[] {
  if (!HINT.test(text)) return [];
  const clock = clockOf(said);
  const today = dayAt(clock);
  const found: DatePhrase[] = [];
  for (const { pattern, read } of RULES) {
    let seen = 0;
    for (const match of text.matchAll(pattern)) {
      if (++seen > MOST_OF_A_FORM) break;
      const { index, 0: words } = match;
      const end = index + words.length;
      const reading = read(match, {
        today,
        clock,
        before: text.slice(Math.max(0, index - GLANCE), index),
        after: text.slice(end, end + GLANCE),
        tense: () => tenseAround(text, index, end),
      });
      if (reading && /^\d{4}(?:-|$)/.test(reading.date))
        found.push({ ...reading, index, text: words });
    }
  }
  found.sort((a, b) => a.index - b.index || b.text.length - a.text.length);
  let reached = 0;
  return found.filter(({ index, text: words }) => {
    if (index < reached) return false;
    reached = index + words.length;
    return true;
  });
}
