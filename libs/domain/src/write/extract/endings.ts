import { keyWordsOf } from '../classify/normalise.js';
import { statementOf } from '../classify/statement.js';
import { baseOf, isGerund } from '../grammar/inflect.js';
import { wordSet } from '../grammar/word-set.js';
import type { Draft } from './draft.js';

/** "Sold", "quit" and the like end any of these. */
const HAVING_OR_DOING = wordSet('have own drive ride use drink eat take play do go attend smoke');
const NAMES_NO_ACTIVITY = wordSet('sell cancel quit stop give drop get ditch switch');

function termsOf({ clause }: Draft): { verb: string; ended: boolean; nouns: string[] } {
  const { verb, ended, core } = statementOf(clause, '');
  const nouns = keyWordsOf(core).filter((word) => !/^(?:to|up|on|of|rid|at|in)$/.test(word));
  return { verb, ended, nouns: nouns.map((noun) => (isGerund(noun) ? baseOf(noun) : noun)) };
}

function isEndedBy(ending: Draft, earlier: Draft): boolean {
  const { type, stance, subject } = earlier.reading;
  if (type !== 'fact' || stance !== 'affirms' || subject !== ending.reading.subject) return false;
  const [end, old] = [termsOf(ending), termsOf(earlier)];
  const mentions = (word: string): boolean => word === old.verb || old.nouns.includes(word);
  if (!end.nouns.every(mentions)) return false;
  if (NAMES_NO_ACTIVITY.has(end.verb)) return end.nouns.length > 0 && HAVING_OR_DOING.has(old.verb);
  return end.ended && mentions(end.verb);
}

/**
 * An ending is often briefer than what it ends: "I sold the Civic", after "I drive a Honda Civic".
 * When just one recent statement fits, the ending is filed with it.
 */
export function withItsTarget(ending: Draft, recent: () => readonly Draft[]): Draft {
  const { stance, type, keyed, topicKey } = ending.reading;
  if (stance !== 'denies' || type !== 'fact' || !keyed || topicKey === 'likes') return ending;
  const [target, ...others] = recent().filter((earlier) => isEndedBy(ending, earlier));
  if (
    target === undefined ||
    others.length > 0 ||
    (target.reading.topicKey === topicKey && ending.reading.value === null)
  )
    return ending;
  const { reading } = target;
  return {
    ...ending,
    reading: { ...ending.reading, topicKey: reading.topicKey, value: reading.value },
  };
}
