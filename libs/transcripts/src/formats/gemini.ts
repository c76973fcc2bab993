import type { PartOrigin } from '#contracts';
import { isAbsent, isList, isObject, type JsonObject, objectOr } from '../json-value.js';
import type { RawPart } from '../parts.js';
import {
  callPart,
  hasBlock,
  partsOf,
  readContent,
  type Reader,
  readOutput,
  readRole,
  resultParts,
  textPart,
} from './reader.js';

/** Python's dumps are in snake case, with null for every key that is not set. */
function keyOf(part: JsonObject, ...names: string[]): JsonObject | undefined {
  return names
    .flatMap((name) => [part[name], part[name.replace(/[A-Z]/g, '_$&').toLowerCase()]])
    .find(isObject);
}

function readResponse(holder: JsonObject): RawPart[] {
  const response = objectOr(holder.response);
  const isError = !isAbsent(response.error);
  const isBare = Object.keys(response).length === 1;
  const value = isBare ? (response.output ?? response.result ?? response.error) : undefined;
  return resultParts(readOutput(value ?? holder.response), {
    id: holder.id,
    name: holder.name ?? holder.toolType ?? holder.tool_type,
    isError,
    holder,
    fieldsFor: (text) => ({ response: { [isError ? 'error' : 'output']: text } }),
  });
}

function readPart(part: JsonObject, origin: PartOrigin): RawPart[] {
  if (!isAbsent(part.text)) return [textPart(part.text, part.thought ? 'reasoning' : origin)];
  const call = keyOf(part, 'functionCall', 'toolCall');
  if (call) return [callPart(call.id, call.name ?? call.toolType ?? call.tool_type, call.args)];
  const response = keyOf(part, 'functionResponse', 'toolResponse');
  if (response) return readResponse(response);
  const code = keyOf(part, 'executableCode');
  if (code) return [callPart(code.id, 'code_execution', code.code)];
  const ran = keyOf(part, 'codeExecutionResult');
  if (!ran) return [textPart(keyOf(part, 'audioTranscription')?.text, origin)];
  return resultParts(readOutput(ran.output), {
    id: ran.id,
    name: 'code_execution',
    isError: !isAbsent(ran.outcome) && ran.outcome !== 'OUTCOME_OK',
    holder: ran,
    fieldsFor: (output) => ({ output }),
  });
}

export const gemini: Reader = {
  marks: ({ role, parts, content }) =>
    isAbsent(content) &&
    (role === 'model' || (isList(parts) && parts.length > 0)) &&
    !hasBlock(parts, (part) => 'type' in part),

  read(message, field) {
    const written = message.role === 'model' ? 'assistant' : (message.role ?? 'user');
    const { role, origin } = readRole(written, field);
    return {
      role,
      parts: readContent(partsOf(message, field), origin, `${field}.parts`, readPart),
    };
  },

  // A system instruction goes beside the contents, never among them.
  write: (_, text) => ({ role: 'user', parts: [{ text }] }),
};
