import { isObject, objectsIn, stringOr } from '../../json.js';
import { type Said, toolCall, toolResult, words } from '../turns/said.js';
import { beforeLastWords, type Body, type Dialect, textOf } from './dialect.js';

export function callIn(call: Body): { id: string; name: string; input: string } {
  const { name, arguments: written, input } = [call.function, call.custom].find(isObject) ?? {};
  return { id: stringOr(call.id), name: stringOr(name), input: stringOr(written ?? input) };
}

function saidIn({ role, name, content, refusal, tool_calls, tool_call_id }: Body): Said[] {
  if (role === 'user') return words(role, textOf(content, '\n'), stringOr(name) || undefined);
  if (role === 'tool') return toolResult(stringOr(tool_call_id), textOf(content, '\n'));
  if (role !== 'assistant') return [];
  const calls = objectsIn(tool_calls).map(callIn);
  return [
    ...words(role, textOf(content ?? refusal, '')),
    ...calls.flatMap((call) => toolCall(call.id, call.name, call.input)),
  ];
}

/** Of several answers, only the first is taken for said. */
function firstChoiceIn({ choices }: Body): Body {
  return objectsIn(choices).find(({ index = 0 }) => index === 0) ?? {};
}

export const chat: Dialect = {
  promptIn: ({ messages }) => objectsIn(messages).flatMap(saidIn),

  withBlock: (request, block) => ({
    ...request,
    messages: beforeLastWords(request.messages, block, 'text'),
  }),

  replyIn(response) {
    const { message } = firstChoiceIn(response);
    return isObject(message) ? saidIn({ ...message, role: 'assistant' }) : [];
  },

  replyInStream(chunks) {
    const choices = chunks.map(firstChoiceIn);
    if (!choices.some(({ finish_reason }) => typeof finish_reason === 'string')) return [];
    const deltas = choices.map(({ delta }) => delta).filter(isObject);
    const calls = new Map<unknown, ReturnType<typeof callIn>>();
    for (const piece of deltas.flatMap(({ tool_calls }) => objectsIn(tool_calls))) {
      const [more, key] = [callIn(piece), piece.index ?? piece.id];
      const call = calls.get(key);
      calls.set(key, call ? { ...call, input: call.input + more.input } : more);
    }
    return [
      ...words(
        'assistant',
        deltas.map(({ content, refusal }) => stringOr(content ?? refusal)).join(''),
      ),
      ...[...calls.values()].flatMap(({ id, name, input }) => toolCall(id, name, input)),
    ];
  },
};
