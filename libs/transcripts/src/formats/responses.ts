import type { PartOrigin } from '#contracts';
import { isAbsent, type JsonObject, listOr, objectOr } from '../json-value.js';
import type { RawPart } from '../parts.js';
import { readChatBlock } from './chat-completions.js';
import {
  callPart,
  hasBlock,
  readContent,
  type Reader,
  readOutput,
  readRole,
  resultParts,
  textPart,
  type Turn,
  typeOf,
} from './reader.js';

const ITEM = /^(?:reasoning|compaction|item_reference|mcp_\w+|\w+_call(?:_output)?)$/;
const BLOCK = /^(?:input_(?:text|image|file)|output_text)$/;

export function readResponsesBlock(block: JsonObject, origin: PartOrigin): RawPart[] {
  return /^(?:input|output)_text$/.test(typeOf(block))
    ? [textPart(block.text, origin)]
    : readChatBlock(block, origin);
}

export function reasoningOf({ summary, content }: JsonObject): RawPart[] {
  return [...listOr(summary), ...listOr(content)].map((block) =>
    textPart(objectOr(block).text, 'reasoning'),
  );
}

function resultOf(item: JsonObject, id: unknown): RawPart[] {
  const { output, error, status, name } = item;
  return resultParts(readOutput(output ?? error), {
    id,
    name,
    isError: status === 'failed' || !isAbsent(error),
    holder: item,
    fieldsFor: (text) => ({ output: text }),
  });
}

function readItem(item: JsonObject): Turn | null {
  const type = typeOf(item);
  if (type === 'reasoning') return { role: 'assistant', parts: reasoningOf(item) };
  const id = item.call_id ?? item.id;
  if (type.endsWith('_call_output')) return { role: 'tool', parts: resultOf(item, id) };
  if (!type.endsWith('_call')) return null;
  const input = item.arguments ?? item.input ?? item.action ?? item.operation ?? item.code;
  const call = callPart(id, item.name ?? type.replace(/_call$/, ''), input ?? item.queries);
  // A tool that the vendor runs has its output in the item that calls it.
  const isAnswered = !isAbsent(item.output ?? item.error);
  return { role: 'assistant', parts: [call, ...(isAnswered ? resultOf(item, id) : [])] };
}

export const responses: Reader = {
  marks: (item) =>
    'role' in item
      ? item.phase === 'commentary' || hasBlock(item.content, (block) => BLOCK.test(typeOf(block)))
      : ITEM.test(typeOf(item)),

  read(item, field) {
    if (isAbsent(item.role) && !['', 'message'].includes(typeOf(item))) return readItem(item);
    const { role, origin } = readRole(item.role, field);
    if (item.status === 'in_progress') return null;
    const voice = origin === 'assistant' && item.phase === 'commentary' ? 'reasoning' : origin;
    return {
      role,
      parts: readContent(item.content, voice, `${field}.content`, readResponsesBlock),
    };
  },

  write: (role, content) => ({ role, content }),
};
