import { speakerOf } from '../classify/classify-statement.js';
import { withoutFillers } from '../grammar/openers.js';
import { matches } from '../grammar/pattern.js';
import { MAX_SENTENCE_LENGTH, sentencesOf } from '../grammar/sentences.js';
import { wordsOf } from '../grammar/words.js';
import type { Words } from '../grammar/words.js';
import type { Turn } from '../turn.js';
import type { Draft } from './draft.js';
import type { Remark } from './remarks.js';
import { shapeOf } from './slots.js';
import { isConcrete } from './substance.js';

/** What the speaker said between a statement and a remark; null if it is too much to look back over. */
function saidSince(statement: Draft, remark: Remark, before: readonly Turn[]): Words | null {
  const [citation] = statement.citations;
  const { turn, sentence, words } = remark;
  const earlier = [...before, turn].findLast(({ id }) => id === citation?.messageId);
  if (earlier === undefined || citation === undefined) return [];
  const { text, said } = earlier;
  const start = text.indexOf(citation.quote) + citation.quote.length;
  const end = earlier === turn ? text.indexOf(sentence) + (words[0]?.start ?? 0) : text.length;
  if (end - start > MAX_SENTENCE_LENGTH) return null;
  return sentencesOf(text.slice(start, end)).flatMap((one) =>
    withoutFillers(wordsOf(one.text, said)),
  );
}

/** "No, German" after "Shall I write in French?" is an answer, and takes nothing back. */
function answersAQuestion({ turn, words }: Remark, before: readonly Turn[]): boolean {
  const asking = before.at(-1);
  return (
    asking !== undefined &&
    speakerOf(asking) !== speakerOf(turn) &&
    asking.text.trimEnd().endsWith('?') &&
    words.length <= 3 &&
    !matches(words, 'i meant *', 'it|that *')
  );
}

/**
 * Whether a revision may be of something later than the statement. After "I live in Turin. Is it
 * warm in Rome?", "I meant Milan" takes back Rome.
 */
export function hasNearerTarget(
  remark: Remark,
  statement: Draft,
  before: readonly Turn[],
  value: Words,
): boolean {
  const since = saidSince(statement, remark, before);
  if (since === null || answersAQuestion(remark, before)) return true;
  // "Make that 10" amends a request as readily as a statement.
  if (matches(remark.words, 'make *') && since.length > 2) return true;
  const shape = shapeOf(value[0]);
  return since.some((word) => (shape === null ? isConcrete(word) : shapeOf(word) === shape));
}
