import type { Candidate, Citation, Classification, MemoryId } from '#contracts';
import { nameInText } from '../../write/grammar/voice.js';
import type { ReadMemory } from '../reading/read-memory.js';

/** Recorded with whatever these rules derive. Raise it when a key or a wording changes. */
export const CONSOLIDATION_VERSION: string = 'consolidate-1';

/**
 * A statement that nobody made, but that what was said bears out. Derived again from more evidence,
 * it has the same topic, and the same value unless it now says something else.
 */
export interface Derived {
  readonly kind: 'recurrence' | 'reflection' | 'procedure' | 'attempt';
  /** Its first citation is its latest, and gives it its time. */
  readonly candidate: Candidate & { readonly classification: Classification };
  /** The memories that it rests on. None for what was drawn from a session's messages. */
  readonly evidence: readonly MemoryId[];
}

type Filing = Pick<Classification, 'type' | 'subject' | 'topicKey' | 'value' | 'importance'> &
  Partial<Classification>;

export function derivedCandidate(
  content: string,
  filing: Filing,
  citations: readonly Citation[],
): Derived['candidate'] {
  const classification: Classification = {
    exclusive: filing.type !== 'event',
    stance: 'affirms',
    replaces: null,
    corrects: false,
    heldFrom: null,
    entities: [],
    keywords: [],
    questions: [],
    ...filing,
  };
  const { subject, type } = filing;
  const distinct = citations.filter(
    ({ messageId }, i) => citations.findIndex((other) => other.messageId === messageId) === i,
  );
  return { content, subject, type, occurredAt: null, citations: distinct, classification };
}

export function citationsOf(evidence: readonly ReadMemory[]): Citation[] {
  return evidence
    .toSorted((a, b) => b.said.said.at - a.said.said.at || a.id.localeCompare(b.id))
    .map(({ said: { sources } }) => ({ messageId: sources[0].messageId, quote: sources[0].quote }));
}

/** A subject as it stands in a sentence. */
export function subjectInText(subject: string): string {
  return subject.startsWith("user's ") ? `the ${subject}` : nameInText(subject);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function commonestOf<Item>(items: readonly Item[]): Item | undefined {
  const countOf = (item: Item): number => items.filter((other) => other === item).length;
  return items.toSorted((a, b) => countOf(b) - countOf(a))[0];
}
