import { formatMoment } from '#domain';
import { readId, readName } from '../identifiers.js';
import { isAbsent, isList, isObject, kindOf } from '../json-value.js';
import type { JsonObject } from '../json-value.js';
import { readMessages } from '../read-messages.js';
import { readTimestamp } from '../timestamp.js';
import { TranscriptError } from '../transcript.js';
import { decodeText } from './decode-text.js';
import { jsonDocuments } from './json-documents.js';

/** The body of one ingest request. */
export interface Conversation {
  sessionId?: string;
  timestamp?: string;
  speaker?: string;
  metadata?: unknown;
  messages: unknown[];
}

type Defaults = Omit<Conversation, 'messages'>;

/** A place in the file, and the path from there: `line 3: sessions[0].id`. */
function within(place: string, path: string): string {
  if (place === 'file') return path;
  if (/^line \d+$/.test(place)) return `${place}: ${path}`;
  return path.startsWith('[') ? place + path : `${place}.${path}`;
}

function defaultsOf(object: JsonObject, idKey: string, place: string): Defaults {
  const sessionId = readId(object[idKey], within(place, idKey));
  const said = readTimestamp(object.timestamp, within(place, 'timestamp'));
  const speaker = readName(object.speaker, within(place, 'speaker'));
  return {
    ...(sessionId !== null && { sessionId }),
    ...(said !== null && { timestamp: formatMoment(said) }),
    ...(speaker !== null && { speaker }),
    ...(!isAbsent(object.metadata) && { metadata: object.metadata }),
  };
}

function listAt(object: JsonObject, key: string, place: string): unknown[] {
  const list = object[key];
  if (isList(list)) return list;
  throw new TranscriptError(within(place, key), `is ${kindOf(list)}. It must be a list.`);
}

/** Finds a bad message while its place in the file is known, and before any of it is sent. */
function checked(messages: unknown[], placeOf: (field: string) => string): unknown[] {
  try {
    readMessages(messages, 'refuse');
    return messages;
  } catch (error) {
    if (!(error instanceof TranscriptError)) throw error;
    throw new TranscriptError(placeOf(error.field), error.message.slice(error.field.length + 1));
  }
}

function isConversation(value: unknown): value is JsonObject {
  return isObject(value) && !('role' in value) && ('messages' in value || 'sessions' in value);
}

function readSession(session: unknown, place: string, defaults: Defaults): Conversation {
  if (!isObject(session)) {
    throw new TranscriptError(
      place,
      `is ${kindOf(session)}. It must be an object with "messages".`,
    );
  }
  return {
    ...defaults,
    ...defaultsOf(session, 'sessionId' in session ? 'sessionId' : 'id', place),
    messages: checked(listAt(session, 'messages', place), (field) => within(place, field)),
  };
}

function readConversations(object: JsonObject, place: string): Conversation[] {
  if (!('sessions' in object)) return [readSession(object, place, {})];
  const defaults = defaultsOf(object, 'sessionId', place);
  const sessions = listAt(object, 'sessions', place).map((session, index) =>
    readSession(session, within(place, `sessions[${index}]`), defaults),
  );
  return isAbsent(object.messages) ? sessions : [readSession(object, place, {}), ...sessions];
}

/** Messages that follow one another, in a list or a line each, are one conversation. */
function gather(items: readonly { value: unknown; place: string }[]): Conversation[] {
  let run: unknown[] | null = null;
  return items.flatMap(({ value, place }) => {
    if (isConversation(value) || isList(value)) {
      run = null;
      return isList(value) ? readList(value, place) : readConversations(value, place);
    }
    if (!isObject(value) || !('role' in value)) {
      throw new TranscriptError(
        place,
        'is neither a message (with "role" and "content") nor a conversation (with "messages" or "sessions").',
      );
    }
    checked([value], (field) => within(place, field.replace('messages[0].', '')));
    if (run !== null) {
      run.push(value);
      return [];
    }
    run = [value];
    return [{ messages: run }];
  });
}

function readList(list: unknown[], place: string): Conversation[] {
  if (place.split('[').length > 2) {
    throw new TranscriptError(place, 'is a list nested too deep. It must be a message.');
  }
  return gather(list.map((value, index) => ({ value, place: within(place, `[${index}]`) })));
}

/** The conversations of a JSON or JSON Lines file, each ready to be sent to ingest. */
export function readConversationFile(bytes: Uint8Array): Conversation[] {
  const conversations = gather(jsonDocuments(decodeText(bytes))).filter(
    ({ messages }) => messages.length > 0,
  );
  if (conversations.length > 0) return conversations;
  throw new TranscriptError('file', 'holds no messages. Give it at least one.');
}
