import type { Classification } from '#contracts';
import { wordSet } from '../grammar/word-set.js';
import type { Words } from '../grammar/words.js';
import { keyOf, valueOf } from './normalise.js';
import type { Party } from './party.js';
import type { Statement } from './statement.js';

/** The part of a classification that places a statement in a version chain. */
export interface Reading extends Pick<
  Classification,
  'type' | 'subject' | 'topicKey' | 'value' | 'exclusive' | 'stance' | 'replaces'
> {
  /** False when no real topic was found, and the wording stands in for the value. */
  readonly keyed: boolean;
}

/** Knows one family of topics, and returns null for any other statement. */
export type Reader = (statement: Statement) => Reading | null;

/** How many values a topic holds: one, one once the words say "now", or any number. */
export type Room = 'one' | 'one-if-changed' | 'many';

export function reading(
  statement: Statement,
  topicKey: string,
  value: Words | string,
  room: Room,
): Reading {
  const { party, changed, additional, negated, tense, displaced } = statement;
  const denies = negated || tense === 'former';
  const sameParty = party.same === 'always' || (party.same === 'if-changed' && changed);
  const single = room === 'one' || (room === 'one-if-changed' && changed);
  return {
    type: 'fact',
    subject: party.subject,
    topicKey,
    value: typeof value === 'string' ? value : valueOf(value),
    exclusive: single && sameParty && !additional && !denies,
    stance: denies ? 'denies' : 'affirms',
    replaces: displaced.length > 0 && !denies ? valueOf(displaced) : null,
    keyed: true,
  };
}

const PERSONAL = wordSet(
  'name surname age occupation employer residence address email phone.number',
);

/** A property of a party. A thing's is filed under its owner: `user`, `car.colour`. */
export function property(
  statement: Statement,
  party: Party,
  facet: readonly string[],
  value: Words | string,
  room: Room,
): Reading {
  const ofPerson = party.kind !== 'thing' && facet.length > 0;
  const parts = ofPerson ? facet : [...party.nouns, ...facet];
  const key = keyOf(parts.length > 0 ? parts : ['identity']);
  // "The title is Dune" is not about anyone's job title.
  const unowned = party.kind === 'thing' && party.subject !== party.owner && PERSONAL.has(key);
  return {
    ...reading({ ...statement, party }, unowned ? `other.${key}` : key, value, room),
    subject: ofPerson ? party.subject : party.owner,
  };
}

/** The statement as news: what a verb such as "moved" or "joined" says without a "now". */
export function asChange(statement: Statement): Statement {
  return { ...statement, changed: true };
}

/** The end of one value, or with null of every value. */
export function ending(statement: Statement, topicKey: string, value: Words | null): Reading {
  const denial = reading({ ...statement, negated: true }, topicKey, value ?? [], 'many');
  const certain = value === null && statement.party.same !== 'unknown';
  return certain ? { ...denial, value: null } : denial;
}
