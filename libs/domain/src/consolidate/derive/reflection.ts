import { calendarDateOf, DAY_MS } from '../../time/index.js';
import { normaliseTopicKey } from '../../write/classify/index.js';

import type { MemorySpan } from '../../write/memory/index.js';
import { UNNAMED_HUMAN } from '../../write/turn.js';

import { isCurrent, readMemory, type ReadMemory } from '../reading/read-memory.js';
import {
  capitalised,
  citationsOf,
  type Derived,
  derivedCandidate,
  subjectInText,
} from './derived.js';
import { occurrenceOf } from './occurrence.js';
import { themeInText } from './theme-in-text.js';

export const THEME_PREFIX: string = 'theme.';
const ENOUGH = { statements: 4, sessions: 3, days: 3, spanDays: 7 } as const;
const MAX_EVIDENCE: number = 6;

/** At most one theme of `memory` that its speaker keeps returning to, in `related` too. */
export function reflectOn(memory: MemorySpan, related: readonly MemorySpan[]): Derived[] {
  const own = readMemory(memory);
  if (!mayBearReflection(own)) return [];
  const person = speakerOf(own);
  const theirs = [...new Map([...related, memory].map((span) => [span.id, span])).values()]
    .map(readMemory)
    .filter((other) => mayBearReflection(other) && speakerOf(other) === person)
    // A setting that is told again, or changed, is not dwelt on.
    .filter(({ said }) => !said.classification.exclusive);
  const [best] = own.themes
    .map(({ key }) => ({ key, evidence: theirs.filter((other) => mentions(other, key)) }))
    .filter(({ evidence }) => evidence.includes(own) && isRecurring(evidence))
    .sort((a, b) => b.evidence.length - a.evidence.length || a.key.localeCompare(b.key));
  return best ? [themeOf(person, best.key, best.evidence)] : [];
}

/** Only what people said: nothing is built on a tool's word, or on another reflection. */
export function mayBearReflection({ span, said }: ReadMemory): boolean {
  const isPersons = ['human', 'remembered', 'imported'].includes(said.origin);
  return isCurrent(span) && isPersons && ['fact', 'event'].includes(said.classification.type);
}

export function speakerOf({ said }: ReadMemory): string {
  return said.speaker ?? UNNAMED_HUMAN;
}

export function mentions({ themes }: ReadMemory, key: string): boolean {
  return themes.some((theme) => theme.key === key);
}

/**
 * Different things said of it on several occasions, and one at least that lasts. One deed done again
 * is a routine instead, and what only ever happens to come up is no theme.
 */
export function isRecurring(evidence: readonly ReadMemory[]): boolean {
  const countOf = (keyOf: (memory: ReadMemory) => string): number =>
    new Set(evidence.map(keyOf)).size;
  const times = evidence.map(({ said }) => said.said.at);
  return (
    evidence.some(({ said }) => said.classification.type === 'fact') &&
    countOf((memory) => occurrenceOf(memory)?.activity ?? memory.terms.join()) >=
      ENOUGH.statements &&
    countOf(({ said }) => said.sources[0].sessionId) >= ENOUGH.sessions &&
    countOf(({ said }) => calendarDateOf(said.said)) >= ENOUGH.days &&
    Math.max(...times) - Math.min(...times) >= ENOUGH.spanDays * DAY_MS
  );
}

function themeOf(person: string, key: string, all: readonly ReadMemory[]): Derived {
  const newestFirst = all.toSorted(
    (a, b) => b.said.said.at - a.said.said.at || a.id.localeCompare(b.id),
  );
  let size = MAX_EVIDENCE;
  while (size < all.length && !isRecurring(newestFirst.slice(0, size))) size++;
  const evidence = newestFirst.slice(0, size);
  const theme = themeInText(key, evidence);
  const who = subjectInText(person);
  return {
    kind: 'reflection',
    candidate: derivedCandidate(
      capitalised(`${who} keeps returning to the subject of ${theme}.`),
      {
        type: 'fact',
        subject: person,
        topicKey: normaliseTopicKey(THEME_PREFIX + key),
        value: key,
        keywords: [theme.replace(/^(?:their|the) /, ''), 'interest'],
        questions: [`What does ${who} often talk about?`, `What is on ${who}'s mind?`],
        importance: 0.5,
      },
      citationsOf(evidence),
    ),
    evidence: evidence.map(({ id }) => id),
  };
}
