import type { Result } from '#contracts';

/** A factor nearer to 1 than this moves nothing that a reader would notice. */
const SLIGHT: number = 1.02;

export interface Difference {
  readonly name: string;
  /** The first result's factor over the second's. */
  readonly ratio: number;
  /** True when the factor is the second result's alone. */
  readonly isRivals: boolean;
}

export function isNoticeable(factor: number): boolean {
  return Math.abs(Math.log(factor)) >= Math.log(SLIGHT);
}

/** A result's value is the product of its factors, so their ratios are the whole of its lead. The most helpful comes first. */
export function compare(first: Result['explain'], second: Result['explain']): Difference[] {
  const [own = {}, other = {}] = [first, second].map((each) => ({
    ...each?.match,
    ...each?.adjustments,
  }));
  return Object.keys({ ...own, ...other })
    .map((name) => ({
      name,
      ratio: (own[name] ?? 1) / (other[name] ?? 1),
      isRivals: !(name in own),
    }))
    .filter(({ ratio }) => isNoticeable(ratio))
    .sort((a, b) => b.ratio - a.ratio);
}
