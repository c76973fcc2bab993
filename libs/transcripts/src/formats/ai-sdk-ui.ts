import { createHash } from 'node:crypto';
import type { PartOrigin } from '#contracts';
import { isAbsent, isList, isObject, type JsonObject, listOr, objectOr } from '../json-value.js';
import type { RawPart } from '../parts.js';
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

const PART = /^(?:step-start|dynamic-tool|steering-message|(?:tool|source|data)-.+)$/;
/** The field that holds a tool's answer in each state that has one. `result` is version 4's. */
const ANSWERS: ReadonlyMap<unknown, string> = new Map([
  ['output-available', 'output'],
  ['output-error', 'errorText'],
  ['result', 'result'],
]);

function readTool(part: JsonObject, name: unknown): RawPart[] {
  const { toolCallId: id, state } = part;
  if (state === 'input-streaming' || state === 'partial-call') return [null];
  const call = callPart(id, name, part.input ?? part.args ?? part.rawInput);
  const key = ANSWERS.get(state);
  const isDenied = state === 'output-denied';
  if ((key === undefined && !isDenied) || part.preliminary === true) return [call];
  const output = key === undefined ? (objectOr(part.approval).reason ?? 'Denied') : part[key];
  const result = resultParts(readOutput(output), {
    id,
    name,
    isError: isDenied || state === 'output-error',
    holder: part,
    fieldsFor: (text) => (key === undefined ? {} : { [key]: text }),
  });
  return [call, ...result];
}

function readInvocation(invocation: unknown): RawPart[] {
  return isObject(invocation) ? readTool(invocation, invocation.toolName) : [null];
}

function readPart(part: JsonObject, origin: PartOrigin): RawPart[] {
  const type = typeOf(part);
  if (type === 'step-start') return [];
  if (part.state === 'streaming') return [null];
  if (type === 'text') return [textPart(part.text, origin)];
  if (type === 'reasoning') return [textPart(part.text ?? part.reasoning, 'reasoning')];
  if (type === 'steering-message')
    return listOr(part.parts).flatMap((inner) => readPart(objectOr(inner), 'human'));
  if ('toolInvocation' in part) return readInvocation(part.toolInvocation);
  if (type === 'dynamic-tool') return readTool(part, part.toolName);
  return type.startsWith('tool-') ? readTool(part, type.slice('tool-'.length)) : [null];
}

function isOwnPart(part: JsonObject): boolean {
  return PART.test(typeOf(part)) || ('type' in part && ('text' in part || 'reasoning' in part));
}

export const aiSdkUi: Reader = {
  marks: (message) =>
    'role' in message &&
    (isList(message.toolInvocations) ||
      hasBlock(message.parts, isOwnPart) ||
      hasBlock(message.parts, (part) => 'mediaType' in part)),

  read(message, field) {
    if (message.role === 'data') return null;
    const { role, origin } = readRole(message.role, field);
    // Version 4 has the same words in `content` and in `parts`.
    const parts =
      isAbsent(message.parts) || (isList(message.parts) && message.parts.length === 0)
        ? [
            ...listOr(message.toolInvocations).flatMap(readInvocation),
            ...readContent(message.content, origin, `${field}.content`, readPart),
          ]
        : readContent(message.parts, origin, `${field}.parts`, readPart);
    return { role, parts, time: ['createdAt', message.createdAt] };
  },

  write: (role, text, like) => ({
    id: `annals-${createHash('sha256').update(text).digest('hex').slice(0, 16)}`,
    role,
    ...(typeof objectOr(like).content === 'string' && { content: text }),
    parts: [{ type: 'text', text }],
  }),
};
