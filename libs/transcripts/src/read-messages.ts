import { chatCompletionsParts } from './chat-completions.js';
import { readId, readName } from './identifiers.js';
import { isObject, kindOf } from './json-value.js';
import { settleParts } from './parts.js';
import { readTimestamp } from './timestamp.js';
import { TranscriptError } from './transcript.js';
import type { Transcript } from './transcript.js';

/** Reads Chat Completions messages, each with an optional `id`, `name` and `timestamp`. */
export function readMessages(messages: readonly unknown[]): Transcript {
  const transcript: Transcript = { messages: [], skipped: 0 };
  for (const [index, message] of messages.entries()) {
    const field = `messages[${index}]`;
    if (!isObject(message)) {
      throw new TranscriptError(
        field,
        `is ${kindOf(message)}. Send an object such as {"role": "user", "content": "Hello"}.`,
      );
    }
    const { role } = message;
    if (typeof role !== 'string' || role === '') {
      throw new TranscriptError(
        `${field}.role`,
        `is ${role === '' ? 'empty' : kindOf(role)}. Use user, assistant, system, developer or tool.`,
      );
    }
    const id = readId(message.id, `${field}.id`);
    const speaker = readName(message.name, `${field}.name`);
    const said = readTimestamp(message.timestamp, `${field}.timestamp`);
    const raw = chatCompletionsParts(message, role, field);
    const parts = settleParts(raw);
    const unreadable = raw.filter((part) => part === null).length;
    transcript.skipped += parts.length === 0 ? Math.max(1, unreadable) : unreadable;
    if (parts.length > 0) transcript.messages.push({ index, id, role, speaker, said, parts });
  }
  return transcript;
}
