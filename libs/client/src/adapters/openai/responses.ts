import { isObject, objectsIn, stringOr } from '../../json.js';
import { type Said, toolCall, toolResult, words } from '../turns/said.js';
import { beforeLastWords, type Body, type Dialect, textOf } from './dialect.js';

function saidIn(item: Body): Said[] {
  const { type, role, content } = item;
  if (role === 'user') return words(role, textOf(content, '\n'));
  // Commentary is a model's thinking aloud.
  if (role === 'assistant')
    return item.phase === 'commentary' ? [] : words(role, textOf(content, ''));
  const id = stringOr(item.call_id);
  if (type === 'function_call' || type === 'custom_tool_call')
    return toolCall(id, stringOr(item.name), item.arguments ?? item.input);
  if (type === 'function_call_output' || type === 'custom_tool_call_output')
    return toolResult(id, textOf(item.output, '\n'));
  return [];
}

export const responses: Dialect = {
  promptIn: ({ input }) =>
    typeof input === 'string' ? words('user', input) : objectsIn(input).flatMap(saidIn),

  withBlock: (request, block) => ({
    ...request,
    input: beforeLastWords(request.input, block, 'input_text'),
  }),

  replyIn: ({ output }) => objectsIn(output).flatMap(saidIn),

  replyInStream(events) {
    const { response } =
      events.findLast(
        ({ type }) => type === 'response.completed' || type === 'response.incomplete',
      ) ?? {};
    return isObject(response) ? responses.replyIn(response) : [];
  },
};
