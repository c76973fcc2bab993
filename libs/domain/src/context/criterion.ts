import { tellingWordsOf } from '../recall/terms/telling-words.js';

const EXCLUDES: RegExp =
  /^\W*(?:(?:keep )?(?:everything|anything|all) (?:but|except|apart from|other than|not)|not|nothing|no|without|except|exclude|remove|drop|discard|omit|leave out|filter out)(?![\w-])/i;
const FRAME: ReadonlySet<string> = tellingWordsOf([
  'keep only everything messages turns parts talk discussion conversation related relevant regarding concerning mention',
]);
/** Under this, texts have nothing to do with each other, however much closer than the rest they are. */
const LEAST_SIMILARITY: number = 0.2;

export interface Criterion {
  readonly topic: string;
  /** What is about the topic goes, and the rest stays. */
  readonly excludes: boolean;
}

export function readCriterion(text: string): Criterion {
  return { topic: text.replace(EXCLUDES, '').trim(), excludes: EXCLUDES.test(text) };
}

/** Whether each text stays. It is on the topic by its words, or by lying nearer the closest than the furthest. */
export function meetCriterion(
  { topic, excludes }: Criterion,
  texts: readonly string[],
  similarities: readonly number[],
): boolean[] {
  const wanted = [...tellingWordsOf([topic])].filter((word) => !FRAME.has(word));
  const middle = (Math.max(...similarities) + Math.min(...similarities)) / 2;
  return texts.map((text, at) => {
    const words = tellingWordsOf([text]);
    const shared = wanted.filter((word) => words.has(word)).length;
    const isNear = (similarities[at] ?? 0) >= Math.max(middle, LEAST_SIMILARITY);
    return (isNear || shared >= Math.max(1, wanted.length / 2)) !== excludes;
  });
}
