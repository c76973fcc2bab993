import type {
  AssertionContent,
  CitedMessage,
  Classification,
  Metadata,
  Producer,
  Quarantine,
} from '#contracts';
import { classifyStatement, RULES_VERSION } from '../write/classify/index.js';
import { chainKey } from '../write/fold/index.js';
import { wordingKey } from '../write/memory/settle.js';
import type { Turn } from '../write/turn.js';

const BY_SIGNS: Producer = { model: 'rules', prompt: 'signs-1' };

export interface PlacedTurn extends Turn, Omit<CitedMessage, 'messageId' | 'quote'> {
  readonly timeAssumed: boolean;
  readonly metadata: Metadata;
}

/** A passage as a memory, word for word, so that whoever approves it reads what would be recalled. */
export function assertionOfPassage(
  turn: PlacedTurn,
  { source, from, to }: Quarantine,
  extractedBy: Producer = BY_SIGNS,
): AssertionContent {
  const { id: messageId, sessionId, position, sessionName, callerId } = turn;
  const { text, said, timeAssumed, speaker, metadata } = turn;
  const content = text.slice(from, to);
  const classification =
    source === 'human' ? classifyStatement(content, turn, { type: 'instruction' }) : apart(content);
  return {
    content,
    classification,
    chain: chainKey(classification),
    occurredAt: null,
    sources: [{ messageId, sessionId, position, sessionName, callerId, quote: content }],
    offset: from / (text.length + 1),
    said,
    timeAssumed,
    speaker,
    metadata,
    origin: source === 'tool' || source === 'assistant' ? source : 'human',
    pinned: false,
    expiresAt: null,
    amends: null,
    extractedBy,
    classifiedBy: { model: 'rules', prompt: RULES_VERSION },
  };
}

/** Under a topic of its own that holds many values, so that even once approved it retires nothing. */
function apart(content: string): Classification {
  return {
    type: 'instruction',
    subject: 'assistant',
    topicKey: 'instruction.external',
    value: wordingKey(content),
    exclusive: false,
    stance: 'affirms',
    replaces: null,
    corrects: false,
    heldFrom: null,
    entities: [],
    keywords: [],
    questions: [],
    importance: 0.5,
  };
}
