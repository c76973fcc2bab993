import type { Format } from '#contracts';

export interface Use {
  id: string;
  args: Record<string, unknown>;
  result: string;
}

/** How each format writes what a person says, a reply, and calls with their results. */
export interface Writer {
  system?: (text: string) => object;
  user: (text: string) => object;
  reply: (text: string) => object;
  tools: (uses: Use[]) => object[];
}

const name = 'run';
const plain = (role: string) => (content: unknown) => ({ role, content });
const PLAIN = { system: plain('system'), user: plain('user'), reply: plain('assistant') };
const parted = (role: string, partOf: (text: string) => object) => (text: string) => ({
  role,
  parts: [partOf(text)],
});
const byRole = (write: (role: string) => (text: string) => object) => ({
  system: write('system'),
  user: write('user'),
  reply: write('assistant'),
});
const anthropicTools = (uses: Use[]) => [
  plain('assistant')(uses.map(({ id, args }) => ({ type: 'tool_use', id, name, input: args }))),
  plain('user')(
    uses.map(({ id, result }) => ({ type: 'tool_result', tool_use_id: id, content: result })),
  ),
];
const line = (message: { role: string }) => ({ type: message.role, message });
const exported = (role: string) => (text: string) => ({
  author: { role, name: role === 'tool' ? name : null },
  content: { content_type: 'text', parts: [text] },
});
const step = (type: string) => (text: string) => ({ type, content: [{ type: 'text', text }] });

export const WRITERS: Record<Format, Writer> = {
  'chat-completions': {
    ...PLAIN,
    tools: (uses) => [
      {
        role: 'assistant',
        tool_calls: uses.map(({ id, args }) => ({
          id,
          type: 'function',
          function: { name, arguments: JSON.stringify(args) },
        })),
      },
      ...uses.map(({ id, result }) => ({ role: 'tool', tool_call_id: id, content: result })),
    ],
  },
  responses: {
    ...PLAIN,
    tools: (uses) => [
      { type: 'reasoning', summary: [] },
      ...uses.map(({ id, args }) => ({
        type: 'function_call',
        call_id: id,
        name,
        arguments: JSON.stringify(args),
      })),
      ...uses.map(({ id, result }) => ({
        type: 'function_call_output',
        call_id: id,
        output: result,
      })),
    ],
  },
  anthropic: { user: PLAIN.user, reply: PLAIN.reply, tools: anthropicTools },
  'claude-code': {
    user: (text) => line(PLAIN.user(text)),
    reply: (text) => line(PLAIN.reply(text)),
    tools: (uses) => anthropicTools(uses).map(line),
  },
  'ai-sdk-model': {
    ...PLAIN,
    tools: (uses) => [
      plain('assistant')(
        uses.map(({ id, args }) => ({
          type: 'tool-call',
          toolCallId: id,
          toolName: name,
          input: args,
        })),
      ),
      plain('tool')(
        uses.map(({ id, result }) => ({
          type: 'tool-result',
          toolCallId: id,
          toolName: name,
          output: { type: 'text', value: result },
        })),
      ),
    ],
  },
  'ai-sdk-ui': {
    ...byRole((role) => parted(role, (text) => ({ type: 'text', text }))),
    tools: (uses) => [
      {
        role: 'assistant',
        parts: uses.map(({ id, args, result }) => ({
          type: `tool-${name}`,
          toolCallId: id,
          state: 'output-available',
          input: args,
          output: result,
        })),
      },
    ],
  },
  langchain: {
    system: (content) => ({ type: 'system', content }),
    user: (content) => ({ type: 'human', content }),
    reply: (content) => ({ type: 'ai', content }),
    tools: (uses) => [
      { type: 'ai', content: '', tool_calls: uses.map(({ id, args }) => ({ id, name, args })) },
      ...uses.map(({ id, result }) => ({ type: 'tool', tool_call_id: id, content: result })),
    ],
  },
  gemini: {
    user: parted('user', (text) => ({ text })),
    reply: parted('model', (text) => ({ text })),
    tools: (uses) => [
      { role: 'model', parts: uses.map(({ args }) => ({ functionCall: { name, args } })) },
      {
        role: 'user',
        parts: uses.map(({ result }) => ({
          functionResponse: { name, response: { output: result } },
        })),
      },
    ],
  },
  'gemini-interactions': {
    user: step('user_input'),
    reply: step('model_output'),
    tools: (uses) => [
      { type: 'thought', summary: [] },
      ...uses.map(({ id, args }) => ({ type: 'function_call', id, name, arguments: args })),
      ...uses.map(({ id, result }) => ({ type: 'function_result', call_id: id, result })),
    ],
  },
  chatgpt: {
    ...byRole(exported),
    tools: (uses) => [
      ...uses.map(({ args }) => ({
        ...exported('assistant')(JSON.stringify(args)),
        recipient: name,
      })),
      ...uses.map(({ result }) => exported('tool')(result)),
    ],
  },
  otel: {
    ...byRole((role) => parted(role, (content) => ({ type: 'text', content }))),
    tools: (uses) => [
      {
        role: 'assistant',
        parts: uses.map(({ id, args }) => ({ type: 'tool_call', id, name, arguments: args })),
      },
      {
        role: 'tool',
        parts: uses.map(({ id, result }) => ({ type: 'tool_call_response', id, response: result })),
      },
    ],
  },
};
