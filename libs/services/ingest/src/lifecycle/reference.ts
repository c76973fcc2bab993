import { Refusal } from '#http';

/** Clocks differ by this much without anyone meaning the future. */
const SKEW_MS: number = 60_000;

/** A run cannot act on a time that has yet to come. */
export function referenceOf(referenceDate: string | undefined, now: number): number | null {
  if (referenceDate === undefined) return null;
  const at = Date.parse(referenceDate);
  if (at <= now + SKEW_MS) return Math.min(at, now);
  throw Refusal.ofFields(400, {
    field: 'referenceDate',
    message: 'is in the future: only consolidate/preview may look ahead',
  });
}
