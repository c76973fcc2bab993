import type { Result } from '#contracts';
import { depthsOf, rowOf } from './rows.js';

export const DEPTHS = depthsOf([1, 2]);

export function result(
  content: string,
  messageIds: string[] = [],
  more: Partial<Result> = {},
): Result {
  return {
    ...{
      kind: 'message',
      id: '',
      content,
      timestamp: '2024-01-01T00:00:00Z',
      score: 0.5,
      outdated: false,
    },
    type: null,
    speaker: null,
    origin: 'human',
    occurredAt: null,
    sources: messageIds.map((messageId) => ({ sessionId: 's', messageId, quote: content })),
    ...more,
  };
}

/** Each letter is a message's id. */
export function row(
  key: string,
  evidence: string,
  cited: string,
  { kind = 'k', tokens = 10 } = {},
) {
  const question = {
    ...{ place: '', key, asked: { query: key }, kind, answer: null, isAnswerable: evidence !== '' },
    evidence: [...evidence].map((id) => ({ id, text: null })),
  };
  const results = [...cited].map((id) => result(id, [id]));
  return rowOf('p', question, { id: '', results, tokens, milliseconds: 1 }, DEPTHS);
}
