import { isObject } from '../json-value.js';
import { readChatBlock } from './chat-completions.js';
import {
  callPart,
  readContent,
  type Reader,
  readOutput,
  readRole,
  resultParts,
  typeOf,
} from './reader.js';
import { reasoningOf } from './responses.js';

const STEP = /^(?:user_input|model_output|thought|function_result)$/;

export const geminiInteractions: Reader = {
  // OpenAI has a function_call too, whose arguments are a string.
  marks: (step) =>
    !('role' in step) &&
    (STEP.test(typeOf(step)) ||
      (step.type === 'function_call' && isObject(step.arguments) && !('call_id' in step))),

  read(step, field) {
    const type = typeOf(step);
    const name = step.name ?? type.replace(/_(?:call|result)$/, '');
    if (type === 'thought') return { role: 'assistant', parts: reasoningOf(step) };
    if (type.endsWith('_call'))
      return { role: 'assistant', parts: [callPart(step.id, name, step.arguments)] };
    if (type.endsWith('_result')) {
      const parts = resultParts(readOutput(step.result), {
        id: step.call_id,
        name: step.name,
        isError: step.is_error === true,
        holder: step,
        fieldsFor: (result) => (type === 'function_result' ? { result } : {}),
      });
      return { role: 'tool', parts };
    }
    if (!['user_input', 'model_output', ''].includes(type)) return null;
    const written = type === '' ? step.role : type === 'user_input' ? 'user' : 'assistant';
    const { role, origin } = readRole(written, field);
    return { role, parts: readContent(step.content, origin, `${field}.content`, readChatBlock) };
  },

  write: (_, text) => ({ type: 'user_input', content: [{ type: 'text', text }] }),
};
