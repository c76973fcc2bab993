import { accuracyOf } from './answers.js';
import type { Depths, Row } from './rows.js';
import { bootstrap, mean } from './statistics.js';
import { byGroup } from './summary.js';

/** Over the questions that have the figure on both sides. Wins and losses are the second's. */
export interface Difference {
  readonly questions: number;
  readonly first: number;
  readonly second: number;
  readonly difference: number;
  readonly interval: readonly [number, number] | null;
  readonly wins: number;
  readonly losses: number;
}

export interface Comparison {
  readonly overall: Readonly<Record<string, Difference | null>>;
  /** Of recall at the judged depth. */
  readonly byKind: Readonly<Record<string, Difference | null>>;
}

type Pair = readonly [Row, Row];
type Figure = (row: Row) => number | null | undefined;

export function compare(
  first: readonly Row[],
  second: readonly Row[],
  { ks, k }: Depths,
  seed = 1,
): Comparison {
  const nameOf = ({ profile, key }: Row): string => JSON.stringify([profile, key]);
  const others = new Map(second.map((row) => [nameOf(row), row]));
  const pairs = first.flatMap((row): Pair[] => {
    const other = others.get(nameOf(row));
    return other ? [[row, other]] : [];
  });
  const more = (figure: Figure, some: readonly Pair[] = pairs): Difference | null =>
    differenceOf(some, figure, 1, seed);
  const less = (figure: Figure): Difference | null => differenceOf(pairs, figure, -1, seed);
  return {
    overall: {
      ...Object.fromEntries(ks.map((each) => [`recall@${each}`, more((row) => row.recall[each])])),
      [`precision@${k}`]: more((row) => row.precision[k]),
      answerWords: more((row) => row.answerWords),
      accuracy: more(accuracyOf),
      tokens: less((row) => row.tokens),
      milliseconds: less((row) => row.milliseconds),
    },
    byKind: byGroup(
      pairs,
      ([{ kind }]) => kind,
      (some) => more((row) => row.recall[k], some),
    ),
  };
}

function differenceOf(
  pairs: readonly Pair[],
  figure: Figure,
  better: 1 | -1,
  seed: number,
): Difference | null {
  const both = pairs.flatMap((pair) => {
    const [a, b] = pair.map(figure);
    return typeof a === 'number' && typeof b === 'number' ? [{ a, b }] : [];
  });
  const first = mean(both.map(({ a }) => a));
  const second = mean(both.map(({ b }) => b));
  if (first === null || second === null) return null;
  const changes = both.map(({ a, b }) => b - a);
  return {
    questions: both.length,
    first,
    second,
    difference: second - first,
    interval: bootstrap(changes, seed),
    wins: changes.filter((change) => change * better > 0).length,
    losses: changes.filter((change) => change * better < 0).length,
  };
}
