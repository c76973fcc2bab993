import type { MemoryType } from '#contracts';
import { DAY_MS } from '../time/moment.js';

/** Facts and instructions have a floor, so that the last value of a topic never fades away. */
const DECAY: Record<MemoryType, { readonly halfLifeDays: number; readonly floor: number }> = {
  event: { halfLifeDays: 30, floor: 0 },
  task: { halfLifeDays: 7, floor: 0 },
  fact: { halfLifeDays: 365, floor: 0.5 },
  instruction: { halfLifeDays: 730, floor: 0.5 },
};

/** Between 0 and 1. It moves in whole days, so that two reads on one day agree. */
export function strengthOf(type: MemoryType, lastSaidAt: number, now: number): number {
  const { halfLifeDays, floor } = DECAY[type];
  const days = Math.max(0, Math.floor(now / DAY_MS) - Math.floor(lastSaidAt / DAY_MS));
  return Math.round((floor + (1 - floor) * 0.5 ** (days / halfLifeDays)) * 1000) / 1000;
}
