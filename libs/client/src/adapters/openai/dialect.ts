import { isList, isObject, objectsIn, stringOr } from '../../json.js';
import type { Said } from '../turns/said.js';

export type Body = Record<string, unknown>;

/** One of OpenAI's two APIs. Compatible servers stray from both, so no field is taken for granted. */
export interface Dialect {
  promptIn(request: Body): Said[];
  withBlock(request: Body, block: string): Body;
  replyIn(response: Body): Said[];
  /** Nothing unless the stream came to its proper end. */
  replyInStream(events: readonly Body[]): Said[];
}

export function textOf(content: unknown, between: string): string {
  if (typeof content === 'string') return content;
  return objectsIn(content)
    .map(({ text, refusal }) => stringOr(text ?? refusal))
    .filter((text) => text !== '')
    .join(between);
}

/** In the user's last message, where it has no system prompt's authority and spoils no cached prefix. */
export function beforeLastWords(messages: unknown, block: string, partType: string): unknown {
  if (typeof messages === 'string') return `${block}\n\n${messages}`;
  if (!isList(messages)) return messages;
  const last = messages.findLastIndex((message) => isObject(message) && message.role === 'user');
  return messages.map((message, index) => {
    if (index !== last || !isObject(message)) return message;
    const content = isList(message.content)
      ? [{ type: partType, text: block }, ...message.content]
      : `${block}\n\n${stringOr(message.content)}`;
    return { ...message, content };
  });
}
