import type { PartOrigin } from '#contracts';
import { isAbsent, isList, isObject, type JsonObject, listOr, objectOr } from '../json-value.js';
import type { RawPart } from '../parts.js';
import { isAnthropicBlock, readAnthropicBlock } from './anthropic.js';
import { readChatCalls } from './chat-completions.js';
import {
  callPart,
  readContent,
  type Reader,
  readOutput,
  readRole,
  resultParts,
  textPart,
  typeOf,
  voiceOf,
} from './reader.js';
import { readResponsesBlock, reasoningOf } from './responses.js';

const KIND = /^(human|ai|system|tool|function|remove|generic|chat)(?:message(?:chunk)?)?$/i;
const ROLES: ReadonlyMap<unknown, string> = new Map([
  ['human', 'user'],
  ['ai', 'assistant'],
]);

/** Out of any of the three wrappers. The outer `id` of the constructor form is a class path. */
function unwrapped(message: JsonObject): { kind: string | undefined; fields: JsonObject } {
  const { id, kwargs, data, type } = message;
  const [name, fields] = isObject(kwargs)
    ? [listOr(id).at(-1), kwargs]
    : [type, isObject(data) ? data : message];
  return { kind: KIND.exec(typeof name === 'string' ? name : '')?.[1]?.toLowerCase(), fields };
}

/** Python also takes `["human", "text"]` for a message. */
export function fromPair(value: unknown): JsonObject | null {
  if (!isList(value) || value.length !== 2) return null;
  const [type, content] = value;
  const role = ROLES.get(type) ?? voiceOf(type)?.role;
  return role === undefined ? null : { type: 'chat', role, content };
}

function readBlock(block: JsonObject, origin: PartOrigin): RawPart[] {
  const type = typeOf(block);
  if (type === 'non_standard')
    return isObject(block.value) ? readBlock(block.value, origin) : [null];
  if (type === 'text-plain') return [textPart(block.text, 'tool')];
  if (type === 'reasoning')
    return 'reasoning' in block ? [textPart(block.reasoning, 'reasoning')] : reasoningOf(block);
  if (/^(?:(?:server_|invalid_)?tool|function)_call$/.test(type))
    return [callPart(block.call_id ?? block.id, block.name, block.args ?? block.arguments)];
  if (type === 'server_tool_result') return readOutput(block.output);
  return (isAnthropicBlock(block) ? readAnthropicBlock : readResponsesBlock)(block, origin);
}

/** A provider's own blocks, and its raw fields, may repeat what `tool_calls` lists. */
function withCalls(content: RawPart[], fields: JsonObject): RawPart[] {
  const extra = objectOr(fields.additional_kwargs);
  const listed = [...listOr(fields.tool_calls), ...listOr(fields.invalid_tool_calls)]
    .map(objectOr)
    .flatMap((call) =>
      'function' in call
        ? readChatCalls({ tool_calls: call })
        : [callPart(call.id, call.name, call.args)],
    );
  const calls = listed.length > 0 ? listed : readChatCalls(extra);
  const ids = new Set(calls.map((part) => part?.call?.id));
  return [
    ...(isAbsent(extra.reasoning_content) ? [] : [textPart(extra.reasoning_content, 'reasoning')]),
    ...content.filter((part) => !part?.call || !ids.has(part.call.id)),
    ...calls,
  ];
}

export const langchain: Reader = {
  marks(message) {
    const { kind, fields } = unwrapped(message);
    if (kind === undefined) return false;
    if (!isAbsent(message.role)) return kind === 'chat' || kind === 'generic';
    return kind === 'remove' || 'content' in fields || 'content_blocks' in fields;
  },

  read(message, field) {
    const { kind, fields } = unwrapped(message);
    if (kind === 'remove' || (kind === undefined && isAbsent(message.role) && 'type' in message))
      return null;
    const isCustom = kind === 'chat' || kind === 'generic';
    const named = isCustom || kind === undefined ? fields.role : kind;
    const written = objectOr(fields.additional_kwargs).__openai_role__ ?? ROLES.get(named) ?? named;
    // A custom role may be a person or an agent, so its words are credited to nobody.
    if (isCustom && !voiceOf(written)) return null;
    const { role, origin } = readRole(written, field);
    const key = 'content_blocks' in fields && !fields.content ? 'content_blocks' : 'content';
    const { id, name } = fields;
    const turn = { role, id: id ?? null, name, time: ['timestamp', fields.timestamp] } as const;
    if (origin === 'tool') {
      const parts = resultParts(readOutput(fields[key]), {
        id: fields.tool_call_id,
        name,
        isError: fields.status === 'error',
        holder: fields,
        fieldsFor: (text) => ({ [key]: key === 'content' ? text : [{ type: 'text', text }] }),
      });
      return { ...turn, parts };
    }
    const content = readContent(fields[key], origin, `${field}.${key}`, readBlock);
    return { ...turn, parts: origin === 'assistant' ? withCalls(content, fields) : content };
  },

  write(role, content, like) {
    const type = role === 'user' ? 'human' : 'system';
    const { kwargs, id, data } = objectOr(like);
    if (isList(like)) return [type, content];
    if (!isObject(kwargs)) return isObject(data) ? { type, data: { content } } : { type, content };
    const name = role === 'user' ? 'HumanMessage' : 'SystemMessage';
    const path = [...listOr(id).slice(0, -1), name];
    return { lc: 1, type: 'constructor', id: path, kwargs: { content } };
  },
};
