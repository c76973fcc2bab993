import type { Format, FormatName } from '#contracts';
import { within } from '../envelopes/envelope.js';
import { claudeCode } from '../formats/claude-code.js';
import { SessionTree } from '../formats/claude-code-tree.js';
import { markedFormat, readerFor } from '../formats/detect.js';
import { readId } from '../identifiers.js';
import { isObject, type JsonObject, objectOr } from '../json-value.js';
import { checkedEntry } from './checked-entry.js';
import type { Conversation, Entry } from './entry.js';
import type { JsonDocument } from './json-documents.js';

/** Messages that follow one another, in a list or a line each, are one conversation. */
export class LooseMessages {
  /** The first message that bore each format's mark, which decide how the unmarked are read. */
  private readonly samples = new Map<Format, unknown>();

  constructor(
    private readonly conversation: Conversation,
    private readonly format: FormatName | undefined,
  ) {}

  takes(value: unknown): boolean {
    if (markedFormat(value) !== null) return true;
    if (typeof value === 'string')
      return this.format === 'langchain' || this.samples.has('langchain');
    if (!isObject(value)) return false;
    const isKnown = this.samples.size > 0 || this.format !== undefined;
    return 'role' in value || (isKnown && 'type' in value);
  }

  entryOf({ value, place }: JsonDocument, conversation = this.conversation): Entry {
    const marked = markedFormat(value);
    if (marked !== null && !this.samples.has(marked)) this.samples.set(marked, value);
    const read = readerFor([...this.samples.values()], this.format);
    return checkedEntry(conversation, { value, field: place }, read);
  }
}

export function isClaudeLine(value: unknown): value is JsonObject {
  return isObject(value) && claudeCode.marks(value);
}

/** What only the whole of a Claude Code file tells: its dead branches, and each line's session. */
export class ClaudeSessions {
  private readonly conversations = new Map<string | null, Conversation>();

  private constructor(
    private readonly dead: ReadonlySet<unknown>,
    private session: string | null,
  ) {}

  static async of(documents: AsyncIterable<JsonDocument>): Promise<ClaudeSessions> {
    const tree = new SessionTree();
    let first: string | null = null;
    for await (const { value, place } of documents) {
      if (!isClaudeLine(value)) continue;
      tree.add(value, place);
      first ??= sessionOf(value, place);
    }
    return new ClaudeSessions(tree.abandoned(), first);
  }

  isDead(line: JsonObject): boolean {
    return this.dead.has(line.uuid);
  }

  conversationOf(line: JsonObject, place: string): Conversation {
    const sessionId = (this.session = sessionOf(line, place) ?? this.session);
    const known = this.conversations.get(sessionId) ?? (sessionId === null ? {} : { sessionId });
    this.conversations.set(sessionId, known);
    return known;
  }
}

/** A fork copies its history, which stays the first session's, so that it is not heard twice. */
function sessionOf(line: JsonObject, place: string): string | null {
  const id = objectOr(line.forkedFrom).sessionId ?? line.sessionId ?? line.session_id;
  return readId(id, within(place, 'sessionId'));
}
