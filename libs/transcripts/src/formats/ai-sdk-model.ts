import type { PartOrigin } from '#contracts';
import { type JsonObject, objectOr } from '../json-value.js';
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
  typeOf,
} from './reader.js';

const BLOCK = /^(?:tool-(?:call|result|approval-\w+)|(?:redacted-)?reasoning)$/;

function readResult(block: JsonObject): RawPart[] {
  const about = { id: block.toolCallId, name: block.toolName, holder: block };
  // Version 4 has the bare value, as `result`.
  if (!('output' in block)) {
    const isError = block.isError === true;
    const fieldsFor = (result: string): JsonObject => ({ result });
    return resultParts(readOutput(block.result), { ...about, isError, fieldsFor });
  }
  const output = objectOr(block.output);
  const isError = /^(?:error-|execution-denied)/.test(typeOf(output));
  const value =
    output.type === 'execution-denied'
      ? (output.reason ?? 'Denied')
      : 'value' in output
        ? output.value
        : block.output;
  return resultParts(readOutput(value), {
    ...about,
    isError,
    fieldsFor: (text) => ({ output: { type: isError ? 'error-text' : 'text', value: text } }),
  });
}

function readBlock(block: JsonObject, origin: PartOrigin): RawPart[] {
  switch (block.type) {
    case 'reasoning':
      return [textPart(block.text, 'reasoning')];
    case 'tool-call':
      return [callPart(block.toolCallId, block.toolName, block.input ?? block.args)];
    case 'tool-result':
      return readResult(block);
    default:
      return readChatBlock(block, origin);
  }
}

function isSummary({ role, summary }: JsonObject): boolean {
  return role === 'system' && summary === true;
}

export const aiSdkModel: Reader = {
  marks: (message) =>
    'role' in message &&
    (isSummary(message) || hasBlock(message.content, (block) => BLOCK.test(typeOf(block)))),

  read(message, field) {
    const { role, origin } = readRole(message.role, field);
    const voice = isSummary(message) ? 'summary' : origin;
    return { role, parts: readContent(message.content, voice, `${field}.content`, readBlock) };
  },

  write: (role, content) => ({ role, content }),
};
