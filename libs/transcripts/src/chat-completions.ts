import type { PartOrigin } from '#contracts';
import { isAbsent, isList, isObject, kindOf } from './json-value.js';
import type { JsonObject } from './json-value.js';
import { splitThinking } from './parts.js';
import type { RawPart } from './parts.js';
import { TranscriptError } from './transcript.js';

const ORIGINS: ReadonlyMap<string, PartOrigin> = new Map([
  ['system', 'system'],
  ['developer', 'system'],
  ['user', 'human'],
  ['assistant', 'assistant'],
  ['tool', 'tool'],
  ['function', 'tool'],
]);

/** The role as Chat Completions spells it, whatever its case or padding. Null if it has no such. */
export function chatCompletionsRole(written: string): string | null {
  const role = written.normalize('NFKC').trim().toLowerCase();
  return ORIGINS.has(role) ? role : null;
}

const MEDIA: ReadonlySet<unknown> = new Set(['image_url', 'input_audio', 'audio', 'file']);
const DATA_URL = /data:[\w.+-]{1,40}\/[\w.+-]{1,80};base64,[\w+/=-]+/g;

function textPart(text: unknown, origin: PartOrigin): RawPart {
  return typeof text === 'string' ? { origin, text } : null;
}

/** An image or a recording counts only through the words that come with it. */
function wordsOfMedia(...holders: unknown[]): unknown {
  return holders
    .filter(isObject)
    .flatMap(({ caption, transcript }) => [caption, transcript])
    .find((words) => typeof words === 'string' && words.trim() !== '');
}

function readPart(part: unknown, origin: PartOrigin): RawPart {
  if (!isObject(part)) return textPart(part, origin);
  const { type = 'text' } = part;
  if (type === 'text' || type === 'refusal') return textPart(part[type], origin);
  if (typeof type !== 'string' || !MEDIA.has(type)) return null;
  return textPart(wordsOfMedia(part, part[type]), origin);
}

function readContent(content: unknown, origin: PartOrigin, field: string): RawPart[] {
  if (isAbsent(content)) return [];
  if (typeof content === 'string') return [{ origin, text: content }];
  if (isList(content)) return content.map((part) => readPart(part, origin));
  throw new TranscriptError(
    field,
    `is ${kindOf(content)}. Send a string, a list of parts or null.`,
  );
}

/** Arguments stay as they were written, since a model's may not be valid JSON. */
function readCall(call: unknown): RawPart {
  if (!isObject(call) || typeof call.name !== 'string') return null;
  const input = call.arguments ?? call.input ?? '';
  const written = typeof input === 'string' ? input : JSON.stringify(input);
  return { origin: 'assistant', text: `Called ${call.name}(${written})` };
}

function readCalls({ tool_calls: calls, function_call: oldCall }: JsonObject): RawPart[] {
  const listed = isList(calls) ? calls : [calls].filter((call) => !isAbsent(call));
  return [
    ...listed.map((call) => (isObject(call) ? readCall(call.function ?? call.custom) : null)),
    ...(isAbsent(oldCall) ? [] : [readCall(oldCall)]),
  ];
}

function readAssistant(message: JsonObject, [first, ...rest]: RawPart[]): RawPart[] {
  const reasoning = message.reasoning_content ?? message.reasoning;
  return [
    ...(isAbsent(reasoning) ? [] : [textPart(reasoning, 'reasoning')]),
    ...(first ? splitThinking(first.text, 'assistant') : []),
    ...(first === null ? [null] : []),
    ...rest,
    ...(isAbsent(message.refusal) ? [] : [textPart(message.refusal, 'assistant')]),
    ...(isAbsent(message.audio) ? [] : [textPart(wordsOfMedia(message.audio), 'assistant')]),
    ...readCalls(message),
  ];
}

/** Files pasted into text as data URLs are left out, and each counts as an unreadable part. */
function withoutBase64(part: RawPart): RawPart[] {
  if (part === null) return [null];
  const pieces = part.text.split(DATA_URL);
  return [{ ...part, text: pieces.join('') }, ...pieces.slice(1).map(() => null)];
}

/** The parts of an OpenAI Chat Completions message; none if its role is unknown. */
export function chatCompletionsParts(message: JsonObject, role: string, field: string): RawPart[] {
  const origin = ORIGINS.get(role);
  if (origin === undefined) return [];
  const content = readContent(message.content, origin, `${field}.content`);
  return (origin === 'assistant' ? readAssistant(message, content) : content).flatMap(
    withoutBase64,
  );
}
