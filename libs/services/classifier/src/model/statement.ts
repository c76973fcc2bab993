import type { Candidate } from '#contracts';
import type { Turn } from '#domain';

/** A verified candidate, and the turn that it mainly rests on. */
export interface Statement {
  readonly candidate: Candidate;
  readonly turn: Turn;
}

/** A current memory that a statement may repeat, replace or end. */
export interface KnownMemory {
  readonly content: string;
  readonly subject: string;
  readonly topicKey: string;
  readonly value: string | null;
  readonly exclusive: boolean;
}

type Topic = Pick<KnownMemory, 'subject' | 'topicKey'>;

export function sameSubject(a: Pick<Topic, 'subject'>, b: Pick<Topic, 'subject'>): boolean {
  return a.subject.toLowerCase() === b.subject.toLowerCase();
}

export function sameTopic(a: Topic, b: Topic): boolean {
  return sameSubject(a, b) && a.topicKey === b.topicKey;
}
