import type { CalendarDate } from '#contracts';
import {
  addDays,
  calendarDateOf,
  clockOf,
  dayAt,
  describeDate,
  spanOf,
} from '../../../time/calendar.js';
import type { Span } from '../../../time/calendar.js';
import type { DatePhrase } from '../../../time/find-dates.js';
import { DAY_MS } from '../../../time/moment.js';
import { dayPeriod, yearPeriod } from '../../../time/period.js';
import type { Period } from '../../../time/period.js';
import { shown } from '../comparison.js';
import type { Comparison, Fault } from '../comparison.js';
import { foreignDayOffsets } from '../lexicon/other-languages.js';
import type { Passage } from '../reading/source.js';

/** In "the week before 10 March 2021" the date is the day of speaking, not of the event. */
const ANCHORS = /\b(?:before|after|week of|as of) $/i;

function periodsOf({ dates, text, turn, quantities, words }: Passage): Period[] {
  const today = dayAt(clockOf(turn.said));
  // "For three years" bears out "since 2018", and "I am 30" a year of birth.
  const years = quantities.filter(({ unit, word }) => unit === 'year' && word.role !== 'date');
  const bare = words.filter(
    ({ lower, role }) => role === 'number' && /^(?:19|20)\d\d$/.test(lower),
  );
  return [
    ...dates,
    ...foreignDayOffsets(text).map((days) => dayPeriod(addDays(today, days))),
    ...years.map(({ value }) => yearPeriod(today.year - Math.round(Number(value)))),
    ...bare.map(({ lower }) => yearPeriod(Number(lower))),
  ];
}

/** A date may be vaguer than its source, but no more exact than a week's worth of doubt allows. */
function agrees(claimed: Span, source: Span): boolean {
  const [length, known] = [claimed.to - claimed.from, source.to - source.from];
  if (claimed.from > source.to || claimed.to < source.from) return false;
  return length > DAY_MS ? length * 11 > known : known <= 14 * DAY_MS;
}

interface Timeline {
  /** The dates of the cited sentences, or if they have none, those around them. */
  readonly named: readonly Period[];
  readonly allowed: readonly Span[];
  readonly daysSaid: readonly CalendarDate[];
  /** The one date that the cited sentences give, if they give only one. */
  readonly only: DatePhrase | undefined;
}

function timelineOf({ cited, passages }: Comparison): Timeline {
  const own = cited.flatMap(({ dates }) => dates);
  const named = (own.length > 0 ? cited : passages).flatMap(periodsOf);
  const daysSaid = cited.map(({ turn }) => calendarDateOf(turn.said));
  const undated =
    own.length === 0 && cited.every(({ text }) => foreignDayOffsets(text).length === 0);
  const allowed = undated ? [...named, ...daysSaid.map((day) => spanOf(day))] : named;
  return { named, allowed, daysSaid, only: own.length === 1 ? own[0] : undefined };
}

function isBorneOut(
  date: DatePhrase,
  { candidate, cited }: Comparison,
  timeline: Timeline,
): boolean {
  const lead = candidate.content.slice(Math.max(0, date.index - 12), date.index);
  if (ANCHORS.test(lead) && timeline.daysSaid.includes(date.date)) return true;
  const words = date.text.toLowerCase();
  if (
    cited.some(({ text, dates }) =>
      dates.length === 0
        ? text.toLowerCase().includes(words)
        : dates.some((own) => own.text.toLowerCase().includes(words)),
    )
  )
    return true;
  if (timeline.named.some(({ name }) => name.toLowerCase() === words)) return true;
  // "Last week" for "yesterday", or the other way about, overlaps it, and is wrong all the same.
  const counted = date.relative && /\b(?:last|next|ago|yesterday|tomorrow)\b/.test(words);
  return timeline.allowed.some((span) =>
    counted
      ? (date.to - date.from) * 2 >= span.to - span.from &&
        Math.abs(date.from - span.from) + Math.abs(date.to - span.to) <= span.to - span.from
      : agrees(date, span),
  );
}

/** The dates in the content and in `occurredAt`, against those that the source's words resolve to. */
export function checkTime(comparison: Comparison): Fault | null {
  const { candidate, claim } = comparison;
  const { content, occurredAt } = candidate;
  const timeline = timelineOf(comparison);
  const { only } = timeline;
  const source = only
    ? `${shown(only)} is ${describeDate(only.date)}`
    : 'the source gives no such date';

  const wrong = claim
    .flatMap(({ dates }) => dates)
    .find((date) => !isBorneOut(date, comparison, timeline));
  if (wrong !== undefined) {
    const reason = `It says ${shown(wrong)}, but ${source}.`;
    // Only a slip in the sums is mended: a date that was written out and then changed is invention.
    if (!only?.relative || wrong.relative) return { check: 'time', reason };
    const lead = content
      .slice(0, wrong.index)
      .replace(/\b(?:on|in) $/, only.preposition && `${only.preposition} `);
    const mended = lead + only.name + content.slice(wrong.index + wrong.text.length);
    // Whatever was worked out from the wrong date must be worked out again.
    const { classification, ...rest } = candidate;
    return {
      check: 'time',
      reason,
      mended: { ...rest, content: mended, occurredAt: occurredAt && only.date },
    };
  }

  if (occurredAt === null || timeline.named.some(({ date }) => date === occurredAt)) return null;
  if (timeline.allowed.some((span) => agrees(spanOf(occurredAt), span))) return null;
  const reason = `It is dated ${occurredAt}, but ${source}.`;
  return { check: 'time', reason, mended: { ...candidate, occurredAt: only?.date ?? null } };
}
