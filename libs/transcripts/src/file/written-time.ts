import type { Moment } from '#contracts';
import { readTimestamp } from '../timestamp.js';
import { TranscriptError } from '../transcript.js';
import type { DateOrder, FileOptions } from './entry.js';
import { fixedOffset, offsetOfWall } from './zone.js';

const MONTHS =
  'january february march april may june july august september october november december'.split(
    ' ',
  );
const MONTH = String.raw`(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?`;
const DAY = String.raw`\d\d?(?:st|nd|rd|th|\.)?`;
const WEEKDAY = String.raw`(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\.?,? )?`;
const DATE = String.raw`${WEEKDAY}(?:\d{1,4}[./-] ?\d\d?[./-] ?\d{1,4}|\d{4}年\d\d?月\d\d?日|${DAY}[ /-]${MONTH},?[ /-]\d{2,4}|${MONTH} ${DAY},? \d{4})`;
const ZONE = String.raw`(?: ?(?:(?:UTC|GMT)?[+-]\d\d?(?::?\d\d)?|UTC|GMT|Z)\b)?`;
const CLOCK = String.raw`\d\d?:\d\d(?::\d\d(?:[.,]\d{1,9})?)?(?: ?[ap]\.? ?m\b\.?)?${ZONE}`;

/** A date, a time of day, or both in either order, as people and their programs write them. */
export const STAMP = String.raw`(?:${DATE}(?:(?:T|,? (?:at |- )?)${CLOCK})?|${CLOCK}(?:,? ${DATE})?)`;

const WHOLE = new RegExp(`^${STAMP}$`, 'i');
const CLOCK_PARTS = new RegExp(
  String.raw`T?(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?(?: ?([ap])\.? ?m\b\.?)?(${ZONE})`,
  'i',
);
const NUMERIC = /(?<!\d)(\d\d?)([./-]) ?(\d\d?)[./-] ?(\d{4}|\d\d)(?!\d)/;
const EPOCH = /^\d{9,13}(?:\.\d+)?$/;

/** Phones put narrow spaces and direction marks into a time. */
export function plainSpaces(text: string): string {
  return text.replace(/[\u200e\u200f]/g, '').replace(/[\u00a0\u202f\u2009]/g, ' ');
}

function tidy(text: string): string {
  return plainSpaces(text)
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/^(\d{4})(\d\d)(\d\d)(?:[T ]?(\d\d)(\d\d)(\d\d)(Z)?)?$/, (_, ...parts: unknown[]) => {
      const [
        year = '',
        month = '',
        day = '',
        hour = '00',
        minute = '00',
        second = '00',
        zone = '',
      ] = parts.slice(0, 7).map((part) => (typeof part === 'string' ? part : undefined));
      return `${year}-${month}-${day} ${hour}:${minute}:${second}${zone}`;
    })
    .replace(/^([a-z]{3} [a-z]{3} \d\d?) (\d\d:\d\d:\d\d(?: \S+)?) (\d{4})$/i, '$1 $3 $2');
}

export function hasDate(stamp: string): boolean {
  return tidy(stamp).replace(CLOCK_PARTS, '').trim() !== '';
}

/** Reads a file's times. Whether 03/04 is in March or April is told by its other dates, or asked. */
export class Calendar {
  private readonly proofs = new Map<DateOrder, string>();

  constructor(private readonly options: FileOptions) {}

  /** To be shown every time in the file before any is read. */
  learn(written: string, place: string): void {
    const [, first = 0, , second = 0] = NUMERIC.exec(tidy(written).replace(CLOCK_PARTS, '')) ?? [];
    const [isDayFirst, isDaySecond] = [Number(first) > 12, Number(second) > 12];
    const order = isDayFirst ? 'dmy' : 'mdy';
    if (isDayFirst !== isDaySecond && !this.proofs.has(order)) this.proofs.set(order, place);
  }

  /** Null for a time of day alone. One with no offset is in the zone that was given, or in UTC. */
  read(written: string, place: string): Moment | null {
    const text = tidy(written);
    if (EPOCH.test(text)) return readTimestamp(text, place);
    const invalid = (): TranscriptError =>
      new TranscriptError(
        place,
        `has the time ${JSON.stringify(text.slice(0, 40))}, which cannot be read. Write it as 2024-03-10 09:30, with an offset such as +01:00 if it has one.`,
      );
    if (!WHOLE.test(text)) throw invalid();
    if (!hasDate(text)) return null;
    const [clock = '', h = 0, minute = 0, second = 0, fraction = 0, half, zone = ''] =
      CLOCK_PARTS.exec(text) ?? [];
    const [year, month, day] = this.dateOf(text.replace(clock, ' '), place);
    const hour = half ? (Number(h) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(h);
    const midnight = new Date(Date.UTC(year, month - 1, day));
    const isReal = midnight.getUTCMonth() === month - 1 && year >= 1000 && year < 9999;
    if (!isReal || Number(h) > (half ? 12 : 23) || Number(minute) > 59 || Number(second) > 60)
      throw invalid();
    const seconds = hour * 3600 + Number(minute) * 60 + Number(`${second}.${fraction}`);
    const wall = midnight.getTime() + Math.floor(seconds * 1000 + 1e-6);
    const offsetMinutes = zone
      ? fixedOffset(zone.trim())
      : offsetOfWall(wall, this.options.timezone ?? 'UTC');
    if (offsetMinutes === null) throw invalid();
    return { at: wall - offsetMinutes * 60_000, offsetMinutes };
  }

  private dateOf(text: string, place: string): [year: number, month: number, day: number] {
    const [a = 0, b = 0, c = 0] = (text.match(/\d+/g) ?? []).map(Number);
    const inFull = (year: number): number => (year > 99 ? year : year + (year < 69 ? 2000 : 1900));
    const name = new RegExp(String.raw`\b${MONTH}`, 'i').exec(text)?.[0].replace('.', '');
    if (name)
      return [inFull(b), MONTHS.findIndex((each) => each.startsWith(name.toLowerCase())) + 1, a];
    const [numeric, , separator] = NUMERIC.exec(text) ?? [];
    if (!numeric) return [a, b, c];
    const order = this.orderOf(numeric, a === b || (a > 12 && b > 12), separator === '.', place);
    if (order === 'ymd') return [inFull(a), b, c];
    return order === 'dmy' ? [inFull(c), b, a] : [inFull(c), a, b];
  }

  private orderOf(date: string, isEither: boolean, hasDots: boolean, place: string): DateOrder {
    if (this.options.dates) return this.options.dates;
    const [proven, other] = this.proofs;
    if (proven && other) {
      throw new TranscriptError(
        other[1],
        `has its day and month in the other order than ${proven[1]}. Write all dates one way.`,
      );
    }
    // Wherever dates are written with dots, the day comes first.
    if (proven || isEither || hasDots) return proven?.[0] ?? 'dmy';
    throw new TranscriptError(
      place,
      `has the date ${date}, and nothing in the file tells day from month. Give --dates dmy or --dates mdy.`,
    );
  }
}
