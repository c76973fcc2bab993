import { createHash } from 'node:crypto';
import { EvalError } from '../eval-error.js';

export interface Sample {
  /** Only the profiles with these names. */
  readonly only?: readonly string[] | undefined;
  /** Only the questions of these kinds, and no scenario. */
  readonly kinds?: readonly string[] | undefined;
  readonly profiles?: number | undefined;
  /** Over all the profiles. */
  readonly questions?: number | undefined;
  readonly seed?: number | undefined;
}

/** As much of a profile as choosing takes. */
export interface Outline {
  readonly name: string;
  readonly place: string;
  readonly messages: number;
  readonly questions: readonly { key: string; kind: string | null; hasEvidence: boolean }[];
  readonly asks: number;
  readonly writes: number;
}

/** Items are drawn by their names, so a larger draw holds a smaller, and order plays no part. */
export function draw<Item>(
  items: readonly Item[],
  count: number | undefined,
  nameOf: (item: Item) => string,
  seed = 1,
): Item[] {
  if (count === undefined || count >= items.length) return [...items];
  const lotOf = (item: Item): number =>
    createHash('sha256')
      .update(`${seed} ${nameOf(item)}`)
      .digest()
      .readUIntBE(0, 6);
  return items
    .map((item, index) => ({ item, index, lot: lotOf(item) }))
    .sort((a, b) => a.lot - b.lot)
    .slice(0, count)
    .sort((a, b) => a.index - b.index)
    .map(({ item }) => item);
}

/** The profiles that are left with something to ask. */
export function choose(all: readonly Outline[], sample: Sample): Outline[] {
  const { only, kinds, seed } = sample;
  checkKnown(
    'profile',
    only,
    all.map(({ name }) => name),
  );
  checkKnown(
    'kind',
    kinds,
    all.flatMap(({ questions }) => questions.flatMap(({ kind }) => kind ?? [])),
  );

  const eligible = all
    .filter(({ name }) => only?.includes(name) ?? true)
    .map((outline) => {
      if (!kinds) return outline;
      const questions = outline.questions.filter(
        ({ kind }) => kind !== null && kinds.includes(kind),
      );
      return { ...outline, asks: 0, questions };
    })
    .filter(asksSomething);
  const profiles = draw(eligible, sample.profiles, ({ name }) => name, seed);
  const pool = profiles.flatMap(({ name, questions }) =>
    questions.map((question) => ({ question, name: `${name} ${question.key}` })),
  );
  const drawn = new Set(
    draw(pool, sample.questions, ({ name }) => name, seed).map(({ question }) => question),
  );
  return profiles
    .map((outline) => ({ ...outline, questions: outline.questions.filter((q) => drawn.has(q)) }))
    .filter(asksSomething);
}

function asksSomething({ questions, asks }: Outline): boolean {
  return questions.length + asks > 0;
}

function checkKnown(what: string, wanted: readonly string[] = [], known: readonly string[]): void {
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const names = [...new Set(known)];
  const some = names.slice(0, 10).join(', ') + (names.length > 10 ? ', …' : '');
  throw new EvalError(`it has no ${what} "${unknown}". It has ${some || 'none'}.`);
}
