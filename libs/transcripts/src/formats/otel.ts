import type { PartOrigin } from '#contracts';
import type { JsonObject } from '../json-value.js';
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
  typeOf,
  voiceOf,
} from './reader.js';

const PART = /^(?:(?:server_)?tool_call(?:_response)?|blob|uri)$/;

function readPart(part: JsonObject, origin: PartOrigin): RawPart[] {
  const type = typeOf(part);
  if (type === 'text') return [textPart(part.content, origin)];
  if (type === 'reasoning') return [textPart(part.content, 'reasoning')];
  if (type.endsWith('tool_call'))
    return [callPart(part.id, part.name, part.arguments ?? part[type])];
  if (!type.endsWith('tool_call_response')) return [null];
  // The schema says `response`, and the attribute's own example `result`.
  const key = ['result', type].find((name) => name in part) ?? 'response';
  return resultParts(readOutput(part[key]), {
    id: part.id,
    name: part.name,
    holder: part,
    fieldsFor: (text) => ({ [key]: text }),
  });
}

export const otel: Reader = {
  marks: (message) =>
    'role' in message &&
    hasBlock(
      message.parts,
      (part) =>
        PART.test(typeOf(part)) || ('type' in part && ('content' in part || 'modality' in part)),
    ),

  read(message, field) {
    const written = message.role === 'model' ? 'assistant' : message.role;
    // Any role is legal here, and the words of one that is not known are credited to nobody.
    if (typeof written === 'string' && !voiceOf(written)) return null;
    const { role, origin } = readRole(written, field);
    return {
      role,
      parts: readContent(partsOf(message, field), origin, `${field}.parts`, readPart),
    };
  },

  write: (role, content) => ({ role, parts: [{ type: 'text', content }] }),
};
