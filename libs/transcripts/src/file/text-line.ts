import { hasDate, plainSpaces, STAMP } from './written-time.js';

/** A line of a plain transcript that may begin a message. */
export interface Opening {
  readonly time: string;
  /** Empty on a notice such as "Bo joined", and on a line that only gives the day. */
  readonly name: string;
  readonly text: string;
}

const NAME = String.raw`[^\s:：*<>\[\]"#>|][^:：*<>\[\]"]{0,59}?`;
const COLON = String.raw`(?:\*\*)? ?(?::(?:\*\*)?(?:\s|$|(?=\p{L}))|：)`;
const TIME_FIRST = new RegExp(
  String.raw`^[\[(]?(${STAMP})(?:[\])]:?\s*|:?\s+|$)(?:[-–|]\s+)?`,
  'i',
);
const NAMED = new RegExp(
  String.raw`^(?:<[@+ ]?([^<>\s]{1,40})>\s|(?:\*\*)?(${NAME})${COLON})`,
  'u',
);
const TIME_SECOND = new RegExp(
  String.raw`^(?:\*\*)?(${NAME})(?:\*\*)? ?[\[(](${STAMP})[\])](?:\*\*)?(?::(?:\*\*)?\s*|\s*$)`,
  'i',
);
const DAY = new RegExp(String.raw`^[-–—=#*\[( ]*(?:date: ?)?(${STAMP})[-–—=*\]) ]*$`, 'i');
/** Far more than a time and a name take. */
const LONGEST_OPENING: number = 200;

export function dayOf(line: string): string | null {
  const [, stamp] = line.length > LONGEST_OPENING ? [] : (DAY.exec(plainSpaces(line)) ?? []);
  return stamp && hasDate(stamp) ? stamp : null;
}

export function openingOf(written: string): Opening | null {
  const line = written.replace(/[\u200e\u200f\u202a\u202c]/g, '');
  const start = plainSpaces(line.slice(0, LONGEST_OPENING));
  const [stamped = '', time = ''] = TIME_FIRST.exec(start) ?? [];
  const [second, who = '', when = ''] = stamped ? [] : (TIME_SECOND.exec(start) ?? []);
  if (second) return { time: when, name: who.trim(), text: line.slice(second.length) };
  const [named, handle, name = handle] = NAMED.exec(start.slice(stamped.length)) ?? [];
  if (named && name)
    return {
      time,
      name: name.replace(/^~ /, '').trim(),
      text: line.slice(stamped.length + named.length),
    };
  return time ? { time, name: '', text: '' } : null;
}
