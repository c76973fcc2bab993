import { chatCompletionsParts, chatCompletionsRole } from './chat-completions.js';
import { readId, readName } from './identifiers.js';
import { isObject, kindOf } from './json-value.js';
import { settleParts } from './parts.js';
import { readTimestamp } from './timestamp.js';
import { TranscriptError } from './transcript.js';
import type { Transcript } from './transcript.js';

const USE_A_ROLE: string = 'Use user, assistant, system, developer or tool';

/**
 * Reads Chat Completions messages, each with an optional `id`, `name` and `timestamp`. One with an
 * unknown role is skipped and counted, unless `unknownRoles` says otherwise or no other can be read.
 */
export function readMessages(
  messages: readonly unknown[],
  unknownRoles: 'skip' | 'refuse' = 'skip',
): Transcript {
  let unknownRole: TranscriptError | undefined;
  const transcript: Transcript = { messages: [], skipped: 0 };
  for (const [index, message] of messages.entries()) {
    const field = `messages[${index}]`;
    if (!isObject(message)) {
      throw new TranscriptError(
        field,
        `is ${kindOf(message)}. Send an object such as {"role": "user", "content": "Hello"}.`,
      );
    }
    const { role: written } = message;
    if (typeof written !== 'string' || written === '') {
      throw new TranscriptError(
        `${field}.role`,
        `is ${written === '' ? 'empty' : kindOf(written)}. ${USE_A_ROLE}.`,
      );
    }
    const role = chatCompletionsRole(written);
    if (role === null) {
      unknownRole ??= new TranscriptError(
        `${field}.role`,
        `is not known. ${USE_A_ROLE}, and give a speaker as "name".`,
      );
      transcript.skipped++;
      continue;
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
  if (unknownRole && (unknownRoles === 'refuse' || transcript.messages.length === 0))
    throw unknownRole;
  return transcript;
}
