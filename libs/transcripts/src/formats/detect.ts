import { Format, type FormatName } from '#contracts';
import { isAbsent, isObject, type JsonObject, kindOf } from '../json-value.js';
import { withoutBase64 } from '../parts.js';
import { TranscriptError } from '../transcript.js';
import { aiSdkModel } from './ai-sdk-model.js';
import { aiSdkUi } from './ai-sdk-ui.js';
import { anthropic } from './anthropic.js';
import { chatCompletions } from './chat-completions.js';
import { chatgpt } from './chatgpt.js';
import { claudeCode } from './claude-code.js';
import { gemini } from './gemini.js';
import { geminiInteractions } from './gemini-interactions.js';
import { fromPair, langchain } from './langchain.js';
import { otel } from './otel.js';
import type { Reader, Turn } from './reader.js';
import { responses } from './responses.js';

/** In the order in which they are asked: one whose marks overlap another's comes before it. */
export const READERS: Readonly<Record<Format, Reader>> = {
  'chat-completions': chatCompletions,
  'claude-code': claudeCode,
  langchain,
  chatgpt,
  'gemini-interactions': geminiInteractions,
  responses,
  anthropic,
  'ai-sdk-model': aiSdkModel,
  'ai-sdk-ui': aiSdkUi,
  otel,
  gemini,
};
const IN_ORDER: readonly Format[] = Object.keys(READERS).map((name) => Format.parse(name));

/** Null for a message with no format's mark, such as a role and a string, which all read alike. */
export function markedFormat(message: unknown): Format | null {
  if (fromPair(message)) return 'langchain';
  if (!isObject(message)) return null;
  return IN_ORDER.find((format) => READERS[format].marks(message)) ?? null;
}

/** The named format, or else the first whose mark a message bears. Chat Completions' outweigh it. */
export function detectFormat(messages: readonly unknown[], named?: FormatName): Format {
  if (named === 'openai') return 'chat-completions';
  if (named === 'ai-sdk')
    return messages.some((each) => isObject(each) && aiSdkUi.marks(each))
      ? 'ai-sdk-ui'
      : 'ai-sdk-model';
  if (named !== undefined) return named;
  const marked = messages.map(markedFormat);
  if (marked.includes('chat-completions')) return 'chat-completions';
  return marked.find((format) => format !== null) ?? 'chat-completions';
}

/** A list may mix formats, unless one was named. */
function formatWithin(message: JsonObject, ofList: Format): Format {
  const hasContent = 'role' in message && !isAbsent(message.content);
  if (hasContent && ofList === 'chat-completions') return ofList;
  const isPlain = 'role' in message && isAbsent(message.parts);
  return markedFormat(message) ?? (isPlain && ofList !== 'responses' ? 'chat-completions' : ofList);
}

export type TurnReader = (value: unknown, field: string) => Turn | null;

/** Reads any message of this list. The caller's own `id`, `name` and `timestamp` work in all formats. */
export function readerFor(messages: readonly unknown[], named?: FormatName): TurnReader {
  const ofList = detectFormat(messages, named);
  return (value, field) => {
    const isBare = ofList === 'langchain' && typeof value === 'string';
    const message = fromPair(isBare ? ['human', value] : value) ?? value;
    if (!isObject(message)) {
      throw new TranscriptError(
        field,
        `is ${kindOf(message)}. Send an object such as {"role": "user", "content": "Hello"}.`,
      );
    }
    const turn = READERS[named ? ofList : formatWithin(message, ofList)].read(message, field);
    if (!turn) return null;
    // An item that calls a tool has the tool's name, which is no speaker's.
    const name = 'role' in message ? message.name : null;
    return {
      id: message.id,
      name,
      ...turn,
      ...(!isAbsent(message.timestamp) && { time: ['timestamp', message.timestamp] }),
      parts: turn.parts.flatMap(withoutBase64),
    };
  };
}
