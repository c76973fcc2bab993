import { HalfLives, type MemoryType } from '#contracts';
import { DAY_MS } from '../time/moment.js';

export const USUAL_HALF_LIVES: HalfLives = HalfLives.parse({});

/** Facts and instructions have a floor, so that the last value of a topic never fades away. */
const FLOOR: Record<MemoryType, number> = { event: 0, task: 0, fact: 0.5, instruction: 0.5 };

/** Between 0 and 1. It moves in whole days, so that two reads on one day agree. */
export function strengthOf(
  type: MemoryType,
  renewedAt: number,
  now: number,
  halfLives: HalfLives = USUAL_HALF_LIVES,
): number {
  const floor = FLOOR[type];
  const days = Math.max(0, Math.floor(now / DAY_MS) - Math.floor(renewedAt / DAY_MS));
  return Math.round((floor + (1 - floor) * 0.5 ** (days / halfLives[type])) * 1000) / 1000;
}

/** The whole days after which an event's strength is under `threshold`. Null if it never is. */
export function daysToFade(threshold: number, { event }: HalfLives): number | null {
  return threshold === 0 ? null : Math.floor(-event * Math.log2(threshold)) + 1;
}
