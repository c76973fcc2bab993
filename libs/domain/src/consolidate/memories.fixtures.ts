import { type AssertionContent, MemoryId, type Origin, SessionId } from '#contracts';
import { DAY_MS, parseMoment } from '../time/index.js';
import { classifyStatement, occurredAtOf } from '../write/classify/index.js';
import { messageId } from '../write/extract/conversation.fixtures.js';
import { extractStatements } from '../write/extract/index.js';
import { chainKey } from '../write/fold/index.js';
import { foldChains, gistOf, type MemorySpan, recordedAssertion } from '../write/memory/index.js';
import type { Turn } from '../write/turn.js';
import type { Near } from './reading/read-memory.js';

/** A Tuesday. */
const START = parseMoment('2021-03-02T18:00:00Z');
let made = 0;

export interface Telling {
  readonly text: string;
  /** Each day is a session. By default, its place in the list. */
  readonly day?: number;
  readonly speaker?: string;
  readonly origin?: Origin;
  /** Files it as a caller's key does. */
  readonly topicKey?: string;
  readonly pinned?: boolean;
  readonly metadata?: AssertionContent['metadata'];
}

/** What the write path makes of these, one memory each unless they repeat, in their order. */
export function told(...lines: (string | Telling)[]): MemorySpan[] {
  const assertions = lines.map((line, i) => {
    const telling = typeof line === 'string' ? { text: line } : line;
    const { text, day = i, speaker = null, topicKey, pinned = false, metadata = {} } = telling;
    const { origin = topicKey === undefined ? 'human' : 'remembered' } = telling;
    const id = messageId(++made);
    const said = { ...START, at: START.at + day * DAY_MS };
    const turn: Turn = { id, origin: 'human', speaker, text, said };
    const [candidate] = origin === 'human' ? extractStatements(turn, []) : [];
    const found = candidate?.classification ?? classifyStatement(text, turn);
    const classification = { ...found, ...(topicKey && { topicKey, exclusive: true }) };
    const sessionId = SessionId.parse(messageId(day));
    const by = { model: 'rules', prompt: '' };
    const content: AssertionContent = {
      content: candidate?.content ?? text,
      classification,
      chain: chainKey(classification),
      occurredAt: found.type === 'event' ? occurredAtOf(text, said) : null,
      sources: [
        { messageId: id, sessionId, position: i, sessionName: '', callerId: null, quote: text },
      ],
      offset: 0,
      said,
      timeAssumed: false,
      origin,
      speaker,
      metadata,
      pinned,
      expiresAt: null,
      amends: null,
      extractedBy: by,
      classifiedBy: by,
    };
    return recordedAssertion(MemoryId.parse(id), content, { version: made, recordedAt: 0 });
  });
  return foldChains(assertions).sort((a, b) => a.id.localeCompare(b.id));
}

export const nearAll = (spans: readonly MemorySpan[], similarity = 0.9): Near[] =>
  spans.map((memory) => ({ memory, similarity }));

export const contentOf = (span: MemorySpan) => gistOf(span).wording.said.content;

export function sessionOf(...lines: (readonly [Turn['origin'], string, string?])[]): Turn[] {
  return lines.map(([origin, text, speaker = null], i) => {
    return { id: messageId(i), origin, speaker, text, said: { ...START, at: START.at + i * 1000 } };
  });
}
