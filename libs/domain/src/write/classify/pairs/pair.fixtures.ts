/** Two things said in turn. An elliptical second makes sense only straight after the first. */
export type Pair = readonly [first: string, second: string, kind?: 'elliptical'];

export interface PairSet {
  /** The second makes the first out of date. */
  readonly updates: readonly Pair[];
  /** The first is still true after the second. */
  readonly coexisting: readonly Pair[];
}
