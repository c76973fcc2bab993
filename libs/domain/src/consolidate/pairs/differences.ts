import type { Classification, SupersededReason } from '#contracts';
import { calendarDateOf } from '../../time/index.js';
import { classifyStatement } from '../../write/classify/index.js';
import { has } from '../../write/grammar/words.js';
import { areOpposites } from '../../write/verify/lexicon/paraphrases.js';
import { kindOf } from '../../write/verify/lexicon/kinds.js';
import type { ReadMemory } from '../reading/read-memory.js';
import { normalOf } from '../reading/wording.js';

/** Why two statements cannot both hold, and whether the words put that beyond doubt. */
export interface Clash {
  readonly reason: SupersededReason;
  readonly isCertain: boolean;
}

export type Difference =
  'type' | 'subject' | 'negation' | 'tense' | 'number' | 'date' | 'name' | 'thing' | 'roles';

/** The first thing that keeps two memories from being one, whoever takes them for the same. */
export function differenceOf(a: ReadMemory, b: ReadMemory): Difference | null {
  if (a.said.classification.type !== b.said.classification.type) return 'type';
  if (!haveOneSubject(a, b)) return 'subject';
  if (isDenial(a) !== isDenial(b) || hasOpposite(a, b)) return 'negation';
  if (a.statement && b.statement && timeOf(a) !== timeOf(b)) return 'tense';
  if (a.said.classification.type === 'event' && dateOf(a) !== dateOf(b)) return 'date';
  if (a.figures.join() !== b.figures.join()) return 'number';
  if (namesOf(a).sort().join() !== namesOf(b).sort().join()) return 'name';
  if (thingsOf(a).join() !== thingsOf(b).join()) return 'thing';
  return swapsRoles(a, b) ? 'roles' : null;
}

export function haveOneSubject(a: ReadMemory, b: ReadMemory): boolean {
  return (
    a.said.classification.subject.toLowerCase() === b.said.classification.subject.toLowerCase()
  );
}

export function isDenial({ negations, statement, said }: ReadMemory): boolean {
  if (statement === null) return negations % 2 === 1 || said.classification.stance === 'denies';
  return negations % 2 === 1 || statement.negated || statement.tense === 'former';
}

export function timeOf({ statement }: ReadMemory): 'holds' | 'past' | 'future' | 'modal' | null {
  if (statement === null) return null;
  const { tense, clause } = statement;
  if (tense === 'perfect') return clause.progressive ? 'holds' : 'past';
  return tense === 'past' || tense === 'future' || tense === 'modal' ? tense : 'holds';
}

export function hasOpposite(a: ReadMemory, b: ReadMemory): boolean {
  const theirs = onlyIn(b, a);
  return onlyIn(a, b).some((term) => theirs.some((other) => areOpposites(term, other)));
}

export function onlyIn(a: ReadMemory, b: ReadMemory): string[] {
  const theirs = new Set(b.terms);
  return a.terms.filter((term) => !theirs.has(term));
}

function dateOf({ said }: ReadMemory): string {
  return said.occurredAt ?? calendarDateOf(said.said);
}

function namesOf({ names, words, said }: ReadMemory): string[] {
  // Without a grammar, any capital may be a name's.
  const keys =
    words.length > 0
      ? names.map(({ key }) => key)
      : (said.content.slice(1).match(/\p{Lu}[\p{L}\p{N}]*/gu) ?? []);
  return [...new Set(keys)];
}

/** Relatives, weekdays, colours and the like, of which embeddings take one for another. */
function thingsOf({ words }: ReadMemory): string[] {
  const things = words.filter((word) => !has(word, 'Name') && kindOf(word.lower) !== undefined);
  return [...new Set(things.map(normalOf))].sort();
}

/** "Tea over coffee" and "coffee over tea". The two sides of an "is" may trade places. */
function swapsRoles(a: ReadMemory, b: ReadMemory): boolean {
  const sharedBy = ({ terms }: ReadMemory, other: ReadMemory): string =>
    [...new Set(terms.filter((term) => other.terms.includes(term)))].join(' ');
  const [first, second] = [sharedBy(a, b), sharedBy(b, a)];
  const equates = [a, b].some(({ statement }) => statement?.verb === 'be');
  return equates ? !`${first} ${first}`.includes(second) : first !== second;
}

const BY_RULES = new WeakMap<ReadMemory, Classification>();

/** Where the rules would file it, whatever key a caller or a model gave. */
export function ruleReadingOf(memory: ReadMemory): Classification {
  const { content, classification, classifiedBy, origin, sources, said, speaker } = memory.said;
  if (classifiedBy.model === 'rules' && origin !== 'remembered' && origin !== 'derived')
    return classification;
  const turn = { id: sources[0].messageId, origin: 'human', speaker, text: content, said } as const;
  const found = BY_RULES.get(memory) ?? classifyStatement(content, turn);
  BY_RULES.set(memory, found);
  return found;
}

/**
 * A caller's key is an address, at which the caller expects to find and to replace it. Where a model
 * filed what was remembered, its key cannot be told from a caller's.
 */
export function hasCallersKey(memory: ReadMemory): boolean {
  const { origin, classification } = memory.said;
  return (
    origin === 'remembered' &&
    classification.exclusive &&
    classification.topicKey !== ruleReadingOf(memory).topicKey
  );
}

/** Metadata is what callers filter by, so memories that differ in it are kept apart on purpose. */
export function differInMetadata({ said: a }: ReadMemory, { said: b }: ReadMemory): boolean {
  return Object.entries(a.metadata).some(([key, value]) => (b.metadata[key] ?? value) !== value);
}
