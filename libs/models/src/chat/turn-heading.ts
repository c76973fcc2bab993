import type { Moment } from '#contracts';
import { formatMoment, isHuman, MINUTE_MS, truncate, type Turn, UNNAMED_HUMAN } from '#domain';

export interface TurnHeading {
  readonly role: string;
  readonly speaker: string;
  readonly time: string;
}

const WEEKDAY: Intl.DateTimeFormat = new Intl.DateTimeFormat('en', {
  weekday: 'short',
  timeZone: 'UTC',
});

/** Who spoke and when, as every prompt shows it. */
export function turnHeading({ origin, speaker, said }: Turn): TurnHeading {
  const role = isHuman(origin) ? 'human' : origin;
  const unnamed = isHuman(origin) ? UNNAMED_HUMAN : origin;
  return { role, speaker: truncate(speaker ?? unnamed, 256), time: localTime(said) };
}

/** `Wed 2021-03-10 09:30`, on the speaker's own clock. */
export function localTime(moment: Moment): string {
  const weekday = WEEKDAY.format(moment.at + moment.offsetMinutes * MINUTE_MS);
  return `${weekday} ${formatMoment(moment).slice(0, 16).replace('T', ' ')}`;
}
