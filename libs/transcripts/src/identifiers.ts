import { isAbsent, kindOf } from './json-value.js';
import { TranscriptError } from './transcript.js';

/** Refused rather than cleaned, because cleaning could make two different ones equal. */
function printable(text: string, field: string): string {
  if (text.isWellFormed() && !/\p{Cc}/u.test(text)) return text;
  throw new TranscriptError(field, 'holds a control character or a lone surrogate. Remove it.');
}

export function readId(value: unknown, field: string): string | null {
  if (isAbsent(value)) return null;
  if (typeof value === 'number') {
    // JSON has already rounded such a number, so two ids may have become one.
    if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return String(value);
    throw new TranscriptError(field, 'is too large a number to be exact. Send it as a string.');
  }
  if (typeof value !== 'string') {
    throw new TranscriptError(field, `is ${kindOf(value)}. Send a string or a number.`);
  }
  if (value === '') throw new TranscriptError(field, 'is empty. Give an id or leave it out.');
  return printable(value, field);
}

export function readName(value: unknown, field: string): string | null {
  if (isAbsent(value)) return null;
  if (typeof value !== 'string') {
    throw new TranscriptError(field, `is ${kindOf(value)}. Send a string or leave it out.`);
  }
  return printable(value, field).trim() === '' ? null : value;
}
