import { statementOf } from '../classify/statement.js';
import { isFirstPerson } from '../grammar/voice.js';
import type { Draft } from './draft.js';

function isBare({ clause, corrects, reading }: Draft): boolean {
  const news = corrects || statementOf(clause, '').changed || clause.tense !== 'present';
  return reading.exclusive && !news && !clause.words.some(isFirstPerson);
}

/**
 * Nobody gives one property two values in one breath without saying that it changed. A message that
 * does so lists records, whose fields are no facts of the speaker's.
 */
export function withoutListings(drafts: readonly Draft[]): Draft[] {
  const bare = drafts.filter(isBare);
  const lists = bare.some(({ reading: one }) =>
    bare.some(
      ({ reading: other }) =>
        one.subject === other.subject &&
        one.topicKey === other.topicKey &&
        one.value !== other.value,
    ),
  );
  return drafts.filter((draft) => !lists || !bare.includes(draft));
}
