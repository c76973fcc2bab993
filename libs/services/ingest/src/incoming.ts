import type { IngestRequest, Metadata, Moment } from '#contracts';
import { type Identifiable, isHuman, parseMoment } from '#domain';
import type { Limits } from '#http';
import type { Key } from '#log';
import { fingerprintOf } from '#store';
import { type ReadMessage, readMessages } from '#transcripts';

/** A request that has been read and is within the limits. */
export interface Conversation {
  readonly sessionName: string;
  readonly messages: readonly ReadMessage[];
  readonly skipped: number;
  /** For a person's words inside a message that a tool or the assistant began. */
  readonly speaker?: string | null;
  /** For messages with no time of their own. It plays no part in their identity. */
  readonly said: Moment | null;
  readonly metadata: Metadata;
  readonly urgent: boolean;
  /** Whether the namespace quarantines its humans' instructions too. */
  readonly holdsHumans?: boolean;
  /** The source of the event whose id its one message has taken. */
  readonly idLentBy?: string;
}

export type Incoming = ReadMessage & Identifiable;

export function readConversation(request: IngestRequest, limits: Limits): Conversation {
  const { sessionId, speaker = null, timestamp } = request;
  limits.messageCount(request.messages.length);
  limits.names({ sessionId, speaker });
  const metadata = limits.metadata('metadata', request.metadata);
  const { messages, skipped } = readMessages(request.messages, 'skip', request.format);
  limits.messageCount(messages.length);
  for (const { index, id, speaker: name, parts } of messages) {
    limits.names({ [`messages[${index}].id`]: id, [`messages[${index}].name`]: name });
    limits.message(
      `messages[${index}].content`,
      parts.map(({ text }) => text),
    );
  }
  return {
    sessionName: sessionId,
    messages: messages.map((message) =>
      message.parts.slice(0, 1).some(({ origin }) => isHuman(origin))
        ? { ...message, speaker: message.speaker ?? speaker }
        : message,
    ),
    skipped,
    speaker,
    said: timestamp === undefined ? null : parseMoment(timestamp),
    metadata,
    urgent: request.wait || !request.gather,
  };
}

/** Gives a message the keyed hashes by which it is known within its session. */
export function withIdentity(message: ReadMessage, sessionName: string, profileKey: Key): Incoming {
  const { id, said, parts } = message;
  const fingerprint = fingerprintOf(message, sessionName, profileKey);
  const inSequence = parts.some(({ origin }) => origin !== 'system');

  let key: string | null = null;
  if (id !== null) key = profileKey.hash('id', sessionName, id);
  else if (said !== null || !inSequence) key = profileKey.hash('said', fingerprint, said?.at);
  return { ...message, fingerprint, inSequence, key };
}
