const RESAMPLES: number = 2000;

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** Of the numbers that there are. Null if there are none. */
export function mean(numbers: readonly (number | null)[]): number | null {
  const known = numbers.filter((number) => number !== null);
  return known.length === 0 ? null : sum(known) / known.length;
}

/** By nearest rank, so it is always a value that was seen. */
export function percentile(numbers: readonly number[], share: number): number | null {
  return numbers.toSorted((a, b) => a - b)[Math.ceil(share * numbers.length) - 1] ?? null;
}

export interface Spread {
  readonly mean: number;
  /** The sample's standard deviation, which one run does not have. */
  readonly deviation: number | null;
  readonly runs: readonly (number | null)[];
}

export function spread(runs: readonly (number | null)[]): Spread | null {
  const centre = mean(runs);
  if (centre === null) return null;
  const squares = runs.flatMap((run) => (run === null ? [] : [(run - centre) ** 2]));
  const deviation = squares.length < 2 ? null : Math.sqrt(sum(squares) / (squares.length - 1));
  return { mean: centre, deviation, runs };
}

/** The 95% percentile bootstrap interval of the mean. One number gives none. */
export function bootstrap(numbers: readonly number[], seed: number): [number, number] | null {
  const { length } = numbers;
  if (length < 2) return null;
  const random = generator(seed);
  const means = Array.from({ length: RESAMPLES }, () => {
    let total = 0;
    for (let drawn = 0; drawn < length; drawn++)
      total += numbers[Math.floor(random() * length)] ?? 0;
    return total / length;
  });
  return [percentile(means, 0.025) ?? 0, percentile(means, 0.975) ?? 0];
}

/** A linear congruential generator: only its high bits are used, and those are sound. */
function generator(seed: number): () => number {
  let state = seed >>> 0;
  return () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}
