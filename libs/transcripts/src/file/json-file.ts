import { FormatName } from '#contracts';
import { formatMoment } from '#domain';
import { CallJoiner, type Envelope, itemsOf, within } from '../envelopes/envelope.js';
import { openEnvelope } from '../envelopes/open.js';
import { fromPair } from '../formats/langchain.js';
import { readerFor } from '../formats/detect.js';
import { readId, readName } from '../identifiers.js';
import { isAbsent, isList, isObject, type JsonObject, kindOf, stringOr } from '../json-value.js';
import { deadLines } from '../read-messages.js';
import { readTimestamp } from '../timestamp.js';
import { TranscriptError } from '../transcript.js';
import { checkedEntry } from './checked-entry.js';
import { type Conversation, type Entry, NoConversationError } from './entry.js';
import type { Streamed } from './json-stream.js';
import { ClaudeSessions, isClaudeLine, LooseMessages } from './loose-messages.js';

/** Stands between two lists, whose messages are not one conversation. */
const BREAK: Streamed = { value: undefined, place: '' };

function* flattened(document: Streamed): Generator<Streamed> {
  const { value, place } = document;
  if (!isList(value) || fromPair(value)) {
    yield document;
    return;
  }
  if (place.split('[').length > 2)
    throw new TranscriptError(place, 'is a list nested too deep. It must be a message.');
  yield BREAK;
  for (const [index, item] of value.entries())
    yield* flattened({ value: item, place: within(place, `[${index}]`) });
  yield BREAK;
}

function defaultsOf(object: JsonObject, idKey: string, place: string): Conversation {
  const sessionId = readId(object[idKey], within(place, idKey));
  const said = readTimestamp(object.timestamp, within(place, 'timestamp'));
  const speaker = readName(object.speaker, within(place, 'speaker'));
  const { data: format } = FormatName.safeParse(object.format);
  return {
    ...(sessionId !== null && { sessionId }),
    ...(said !== null && { timestamp: formatMoment(said) }),
    ...(speaker !== null && { speaker }),
    ...(!isAbsent(object.metadata) && { metadata: object.metadata }),
    ...(format && { format }),
  };
}

function ownDefaults(session: JsonObject, place: string): Conversation {
  return defaultsOf(session, 'sessionId' in session ? 'sessionId' : 'id', place);
}

function conversationOf({ sessionId, said, isCall, body }: Envelope, place: string): Conversation {
  return {
    ...(body && defaultsOf(body, 'sessionId', within(place, 'data'))),
    ...(body && {
      namespace: stringOr(body.namespace) ?? undefined,
      profile: stringOr(body.profile) ?? undefined,
    }),
    ...(sessionId && { sessionId }),
    ...(said && { timestamp: formatMoment(said) }),
    ...(isCall && { isCall }),
  };
}

function* entriesOf(envelope: Envelope, own: Conversation, named?: FormatName): Generator<Entry> {
  const conversation = named ? { ...own, format: named } : own;
  const inner = envelope.items.flatMap(
    (item): Envelope[] => openEnvelope(item.value, item.field) ?? [{ items: [item] }],
  );
  const items = inner.flatMap((each) => each.items);
  const skipped = [envelope, ...inner].reduce((sum, { withheld = 0 }) => sum + withheld, 0);
  if (skipped > 0) yield { conversation, place: 'file', skipped };
  const read = readerFor(
    items.map(({ value }) => value),
    conversation.format,
  );
  const dead = deadLines(items);
  for (const item of items) {
    yield dead.has(item)
      ? { conversation, place: item.field, skipped: 1 }
      : checkedEntry(conversation, item, read);
  }
}

function* ofSession(
  { value, place }: Streamed,
  defaults: Conversation,
  named?: FormatName,
): Generator<Entry> {
  if (!isObject(value))
    throw new TranscriptError(place, `is ${kindOf(value)}. It must be an object with "messages".`);
  const field = within(place, 'messages');
  const [envelope] = isObject(value.messages)
    ? [{ items: [{ value: value.messages, field }] }]
    : (openEnvelope({ ...pick(value), messages: value.messages }, place) ?? []);
  if (envelope) yield* entriesOf(envelope, { ...defaults, ...ownDefaults(value, place) }, named);
}

/** Beside `messages`, a session may have any field, and only these hold more of the talk. */
function pick({ system, choices }: JsonObject): JsonObject {
  return { system, choices };
}

function* ofSessions(object: JsonObject, place: string, named?: FormatName): Generator<Entry> {
  if (!('sessions' in object) || !isAbsent(object.messages))
    yield* ofSession({ value: object, place }, {}, named);
  if (!('sessions' in object)) return;
  const defaults = defaultsOf(object, 'sessionId', place);
  for (const { value, field } of itemsOf(object.sessions, within(place, 'sessions')))
    yield* ofSession({ value, place: field }, defaults, named);
}

export async function* readJsonFile(
  documents: () => AsyncIterable<Streamed>,
  named?: FormatName,
): AsyncGenerator<Entry> {
  async function* values(): AsyncGenerator<Streamed> {
    for await (const document of documents()) yield* flattened(document);
  }
  const joiner = new CallJoiner();
  const opened = (envelopes: Envelope[], place: string): Entry[] =>
    envelopes.flatMap((each) => [...entriesOf(each, conversationOf(each, place), named)]);
  let loose: LooseMessages | undefined;
  let claude: ClaudeSessions | undefined;
  let isFirst = true;

  for await (const document of values()) {
    const { value, place, under } = document;
    if (document === BREAK) {
      loose = undefined;
      continue;
    }
    const isSessions =
      isObject(value) && !('role' in value) && ('messages' in value || 'sessions' in value);
    const envelopes = isSessions ? null : openEnvelope(value, place);
    if (isSessions || envelopes || under?.key === 'sessions') loose = undefined;
    if (under?.key === 'sessions')
      yield* ofSession(document, defaultsOf(under.fields, 'sessionId', 'file'), named);
    else if (isSessions) yield* ofSessions(value, place, named);
    else if (envelopes)
      yield* opened(
        envelopes.flatMap((each) => joiner.add(each)),
        place,
      );
    else {
      const own = under ? ownDefaults(under.fields, 'file') : {};
      const format = named ?? own.format;
      loose ??= new LooseMessages({ ...own, ...(format && { format }) }, format);
      if (!loose.takes(value)) throw neither(document, isFirst);
      if (isClaudeLine(value) && !under) {
        claude ??= await ClaudeSessions.of(values());
        const entry = loose.entryOf(document, claude.conversationOf(value, place));
        yield claude.isDead(value)
          ? { conversation: entry.conversation, place, skipped: 1 }
          : entry;
      } else yield loose.entryOf(document);
    }
    isFirst = false;
  }
  yield* opened(joiner.end(), 'file');
}

function neither({ value, place }: Streamed, isFirst: boolean): TranscriptError {
  const isMem0 = isObject(value) && ('memory' in value || 'results' in value);
  return new (isFirst ? NoConversationError : TranscriptError)(
    place,
    `is neither a message (with "role" and "content") nor a conversation (with "messages" or "sessions") in any known format.${isMem0 ? ' If it is from Mem0, use annals import --from mem0.' : ''}`,
  );
}
