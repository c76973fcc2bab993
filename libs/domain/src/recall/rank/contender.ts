import { newerFirst, type Channel, type Hit } from '../hits.js';

export type Standings = Partial<Record<Channel, { readonly rank: number; readonly score: number }>>;

/** A hit on its way through ranking. */
export interface Contender extends Hit {
  /** Its place, from 1, and its score in each channel that listed it. */
  readonly channels: Standings;
  /** The channels fused: how well the document itself matches. */
  readonly match: number;
  /** The match with every adjustment so far. */
  value: number;
  /** What each adjustment multiplied the value by. */
  readonly adjustments: Record<string, number>;
}

export function adjust(contender: Contender, name: string, factor: number): void {
  if (factor === 1) return;
  contender.value *= factor;
  contender.adjustments[name] = factor;
}

/** Sets a value outright. One that starts from nothing has no factor, and is recorded as 1. */
export function adjustTo(contender: Contender, name: string, value: number): void {
  if (value === contender.value) return;
  contender.adjustments[name] = contender.value > 0 ? value / contender.value : 1;
  contender.value = value;
}

export function byValue(a: Contender, b: Contender): number {
  return b.value - a.value || newerFirst(a.document, b.document);
}
