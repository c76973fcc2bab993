import type { Moment } from '#contracts';

export const MINUTE_MS: number = 60_000;
export const DAY_MS: number = 86_400_000;

/** Reads an RFC 3339 time that has already been validated, keeping its offset. */
export function parseMoment(time: string): Moment {
  const [, sign, hours = '0', minutes = '0'] = /([+-])(\d{2}):(\d{2})$/.exec(time) ?? [];
  const offset = Number(hours) * 60 + Number(minutes);
  return { at: Date.parse(time), offsetMinutes: sign === '-' ? 0 - offset : offset };
}

/** Writes RFC 3339 on the speaker's own clock, so that the calendar day is theirs. */
export function formatMoment({ at, offsetMinutes }: Moment): string {
  const local = new Date(at + offsetMinutes * MINUTE_MS).toISOString().replace(/(\.000)?Z$/, '');
  if (offsetMinutes === 0) return `${local}Z`;
  const clock = new Date(Math.abs(offsetMinutes) * MINUTE_MS).toISOString().slice(11, 16);
  return `${local}${offsetMinutes < 0 ? '-' : '+'}${clock}`;
}

export function formatInstant(at: number): string {
  return formatMoment({ at, offsetMinutes: 0 });
}
