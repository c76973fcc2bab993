import type { PartOrigin } from '#contracts';
import { isAbsent, isList, isObject, type JsonObject, stringOr } from '../json-value.js';
import type { RawPart } from '../parts.js';
import {
  hasBlock,
  readContent,
  type Reader,
  readRole,
  resultParts,
  textPart,
  typeOf,
} from './reader.js';

const MEDIA: ReadonlySet<unknown> = new Set(['image_url', 'input_audio', 'audio', 'file']);
const OWN_FIELDS: readonly string[] = ['tool_calls', 'function_call', 'tool_call_id'];

/** An image or a recording counts only through the words that come with it. */
function wordsOfMedia(...holders: unknown[]): unknown {
  return holders
    .filter(isObject)
    .flatMap(({ caption, transcript }) => [caption, transcript])
    .find((words) => typeof words === 'string' && words.trim() !== '');
}

export function readChatBlock(part: JsonObject, origin: PartOrigin): RawPart[] {
  const { type = 'text' } = part;
  if (type === 'text' || type === 'refusal') return [textPart(part[type], origin)];
  if (typeof type !== 'string' || !MEDIA.has(type)) return [null];
  return [textPart(wordsOfMedia(part, part[type]), origin)];
}

/** Arguments stay whole, since the text is part of a stored message's identity. */
function readCall(call: unknown, id: unknown): RawPart {
  if (!isObject(call) || typeof call.name !== 'string') return null;
  const input = call.arguments ?? call.input ?? '';
  const written = typeof input === 'string' ? input : JSON.stringify(input);
  return {
    origin: 'assistant',
    text: `Called ${call.name}(${written})`,
    call: { id: stringOr(id), name: call.name, arguments: written },
  };
}

export function readChatCalls({ tool_calls: calls, function_call: old }: JsonObject): RawPart[] {
  const listed = isList(calls) ? calls : [calls].filter((call) => !isAbsent(call));
  return [
    ...listed.map((call) =>
      isObject(call) ? readCall(call.function ?? call.custom, call.id) : null,
    ),
    ...(isAbsent(old) ? [] : [readCall(old, null)]),
  ];
}

function readAssistant(message: JsonObject, content: RawPart[]): RawPart[] {
  const reasoning = message.reasoning_content ?? message.reasoning;
  return [
    ...(isAbsent(reasoning) ? [] : [textPart(reasoning, 'reasoning')]),
    ...content,
    ...(isAbsent(message.refusal) ? [] : [textPart(message.refusal, 'assistant')]),
    ...(isAbsent(message.audio) ? [] : [textPart(wordsOfMedia(message.audio), 'assistant')]),
    ...readChatCalls(message),
  ];
}

export const chatCompletions: Reader = {
  marks: (message) =>
    'role' in message &&
    (OWN_FIELDS.some((field) => !isAbsent(message[field])) ||
      hasBlock(message.content, (block) => typeOf(block) === 'image_url')),

  read(message, field) {
    const { role, origin } = readRole(message.role, field);
    const content = readContent(message.content, origin, `${field}.content`, readChatBlock);
    if (origin === 'assistant') return { role, parts: readAssistant(message, content) };
    if (origin !== 'tool') return { role, parts: content };
    const parts = resultParts(content, {
      id: message.tool_call_id,
      name: message.name,
      holder: message,
      fieldsFor: (text) => ({ content: text }),
    });
    return { role, parts };
  },

  write: (role, content) => ({ role, content }),
};
