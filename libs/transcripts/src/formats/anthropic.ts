import type { PartOrigin } from '#contracts';
import { isList, isObject, type JsonObject, objectOr } from '../json-value.js';
import type { RawPart } from '../parts.js';
import { readChatBlock } from './chat-completions.js';
import {
  callPart,
  hasBlock,
  readContent,
  type Reader,
  readRole,
  resultParts,
  textPart,
  typeOf,
  written,
} from './reader.js';

const BLOCK =
  /^(?:(?:redacted_)?thinking|(?:\w+_)?tool_(?:use|result)|document|search_result|compaction)$/;

/** What a tool or a third party wrote, however deep in blocks it lies. */
function foreignText(value: unknown): RawPart[] {
  if (isList(value)) return value.flatMap(foreignText);
  if (!isObject(value)) return [{ origin: 'tool', text: written(value) }];
  const source = objectOr(value.source);
  switch (value.type) {
    case 'text':
      return [textPart(value.text, 'tool')];
    case 'image':
      return [null];
    case 'search_result':
      return foreignText(value.content);
    case 'document':
      if (source.type === 'content') return foreignText(source.content);
      return [source.type === 'text' ? textPart(source.data, 'tool') : null];
    default:
      return [{ origin: 'tool', text: written(value) }];
  }
}

export function isAnthropicBlock(block: JsonObject): boolean {
  return BLOCK.test(typeOf(block)) || (block.type === 'image' && isObject(block.source));
}

export function readAnthropicBlock(block: JsonObject, origin: PartOrigin): RawPart[] {
  const type = typeOf(block);
  if (type === 'thinking') return [textPart(block.thinking, 'reasoning')];
  if (type === 'compaction') return [textPart(block.content, 'summary')];
  if (type === 'document' || type === 'search_result') return foreignText(block);
  if (type.endsWith('tool_use')) return [callPart(block.id, block.name, block.input)];
  if (!type.endsWith('tool_result')) return readChatBlock(block, origin);
  return resultParts(foreignText(block.content), {
    id: block.tool_use_id,
    isError: block.is_error === true || typeOf(objectOr(block.content)).endsWith('_error'),
    holder: block,
    // The vendor's own tools have results of a fixed shape, which it would refuse as text.
    fieldsFor: (content) => (/^(?:mcp_)?tool_result$/.test(type) ? { content } : {}),
  });
}

export const anthropic: Reader = {
  marks: (message) => 'role' in message && hasBlock(message.content, isAnthropicBlock),

  read(message, field) {
    const { role, origin } = readRole(message.role, field);
    return {
      role,
      parts: readContent(message.content, origin, `${field}.content`, readAnthropicBlock),
    };
  },

  // Most models of this API take a system prompt only beside the messages.
  write: (_, content) => ({ role: 'user', content }),
};
