import type { Moment } from '#contracts';
import { findDates } from './find-dates.js';
import type { DatePhrase } from './find-dates.js';

const GLANCE = 32;
/** Words that the date's own preposition replaces. */
const REPLACED = /\b(?:(?:earlier|later|just) )?(?:(?:back )?(?:on|in|at) )?$/i;
const PART = /\b(?:in )?(early|late|mid)[ -]$/i;
const GOVERNS =
  /\b(?:since|until|till|by|from|before|after|of|for|to|than|through|throughout|during|over|within|about|around|between|all|due)[ ]$/i;
const IS_THE_SUBJECT = /^(?:['’]s\b| (?:is|was|has been|will be|marks|marked)\b)/i;
const STARTS_A_CLAUSE = /(?:^|[.!?,;:\n]|\b(?:and|but|so|because|that))\s*$/i;
/** "Moved in yesterday": the little word belongs to the verb. */
const TAKES_NO_PREPOSITION = /^(?:yesterday|today|tomorrow|tonight|last|next|this)\b| ago$/i;

/** The words for a date, and how many characters before the phrase they replace as well. */
function wording(date: DatePhrase, before: string, after: string): [string, number] {
  const { preposition, name } = date;
  const part = date.date.length < 10 && !name.startsWith('the') ? PART.exec(before) : null;
  if (part) {
    const governed = GOVERNS.test(before.slice(0, part.index));
    return [`${governed ? '' : 'in '}${part[1]?.toLowerCase() ?? ''} ${name}`, part[0].length];
  }
  const subject = IS_THE_SUBJECT.test(after) && STARTS_A_CLAUSE.test(before);
  const endsRange = /\bbetween .{1,24} and $/i.test(before);
  // "Came over yesterday" has no preposition of time; "over the weekend" has.
  const adverb = /\b(?:over|around) $/i.test(before) && TAKES_NO_PREPOSITION.test(date.text);
  if (subject || endsRange || /^['’]s\b/.test(after) || (GOVERNS.test(before) && !adverb)) {
    return [
      preposition === 'around' && !/(?:about|around) $/i.test(before) ? `around ${name}` : name,
      0,
    ];
  }
  const replaced = REPLACED.exec(before)?.[0] ?? '';
  const kept = TAKES_NO_PREPOSITION.test(date.text) && /\b(?:on|in|at) $/i.test(replaced);
  return [`${preposition} ${name}`.trimStart(), kept ? 0 : replaced.length];
}

/** Puts dates for relative phrases, so that a statement stays true whenever it is read. */
export function withResolvedDates(text: string, said: Moment): string {
  let result = '';
  let done = 0;
  for (const date of findDates(text, said).filter(({ relative }) => relative)) {
    const end = date.index + date.text.length;
    const before = text.slice(Math.max(0, date.index - GLANCE), date.index);
    const [words, replaced] = wording(date, before, text.slice(end, end + GLANCE));
    const start = Math.max(done, date.index - replaced);
    const opens = /(?:^|[.!?\n]\s*)$/.test(before.slice(0, before.length - replaced));
    const capital = opens && /[A-Z]/.test(text.charAt(start));
    result += text.slice(done, start);
    result += capital ? words.charAt(0).toUpperCase() + words.slice(1) : words;
    done = end;
  }
  return result + text.slice(done);
}

/** Keeps the words and adds the date, for a model to read: `yesterday [2021-03-09]`. */
export function annotateDates(text: string, said: Moment): string {
  let result = '';
  let done = 0;
  for (const { index, text: words, date, relative } of findDates(text, said)) {
    if (!relative) continue;
    const end = index + words.length;
    const wordEnd = /^['’]s\b/.test(text.slice(end, end + 3)) ? end + 2 : end;
    result += `${text.slice(done, wordEnd)} [${date}]`;
    done = wordEnd;
  }
  return result + text.slice(done);
}
