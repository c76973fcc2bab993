import { z } from 'zod';
import type { Moment } from '#contracts';
import { parseMoment } from '#domain';
import { isAbsent } from './json-value.js';
import { TranscriptError } from './transcript.js';

const Rfc3339 = z.iso.datetime({ offset: true });
const TIME =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d{1,12})?)? ?(?:Z|([+-]\d\d)(?::?(\d\d))?)?)?$/i;
const DIGITS = /^\d{9,13}(?:\.\d{1,9})?$/;
/** As seconds this is the year 5138, and as milliseconds 1973. */
const LEAST_MILLISECONDS = 1e11;
const EARLIEST = Date.parse('0001-01-02T00:00:00Z');
const LATEST = Date.parse('9999-12-30T00:00:00Z');

function fromEpoch(epoch: number): Moment | null {
  const at = Math.round(epoch < LEAST_MILLISECONDS ? epoch * 1000 : epoch);
  return epoch >= 0 ? { at, offsetMinutes: 0 } : null;
}

function fromText(text: string): Moment | null {
  if (DIGITS.test(text)) return fromEpoch(Number(text));
  const [, date, clock = '00:00', seconds = ':00', hours = '+00', minutes = '00'] =
    TIME.exec(text) ?? [];
  const time = `${date ?? ''}T${clock}${seconds.replace(/^:60/, ':59')}${hours}:${minutes}`;
  return Rfc3339.safeParse(time).success ? parseMoment(time) : null;
}

/** RFC 3339; a time with no offset or a bare date, taken as UTC; or epoch seconds or milliseconds. */
export function readTimestamp(value: unknown, field: string): Moment | null {
  if (isAbsent(value)) return null;
  const fromNumber = typeof value === 'number' ? fromEpoch(value) : null;
  const moment = typeof value === 'string' ? fromText(value) : fromNumber;
  if (moment !== null && moment.at >= EARLIEST && moment.at <= LATEST) return moment;
  throw new TranscriptError(
    field,
    'is not a valid time. Use RFC 3339, such as 2024-03-10T09:30:00+01:00, or epoch seconds or milliseconds.',
  );
}
