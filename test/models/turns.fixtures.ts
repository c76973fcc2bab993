import { randomUUID } from 'node:crypto';
import { type Candidate, MessageId } from '#contracts';
import { parseMoment, type Turn } from '#domain';

export function turn(text: string, changes: Partial<Turn> = {}): Turn {
  const said = parseMoment('2021-03-10T00:30:00+09:00');
  const id = MessageId.parse(randomUUID());
  return { id, origin: 'human', speaker: null, text, said, ...changes };
}

export function whole(turn: Turn) {
  return { turn, from: 0, to: turn.text.length };
}

/** A fact about the user that quotes the whole turn. */
export function candidate(
  content: string,
  from: Turn,
  changes: Partial<Candidate> = {},
): Candidate {
  const citations = [{ messageId: from.id, quote: from.text }];
  return { content, subject: 'user', type: 'fact', occurredAt: null, citations, ...changes };
}
