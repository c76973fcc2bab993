import {
  AIMessage,
  HumanMessage,
  mapChatMessagesToStoredMessages,
  ToolMessage,
} from '@langchain/core/messages';
import { load } from '@langchain/core/load';
import { convertToModelMessages, modelMessageSchema, type UIMessage, validateUIMessages } from 'ai';
import fc from 'fast-check';
import type { ResponseInputItem } from 'openai/resources/responses/responses';
import { describe, expect, it } from 'vitest';
import type { Format } from '#contracts';
import { outlineMessages, readMessages, textMessage, TranscriptError } from '../index.js';

const heard = (messages: unknown[]) =>
  readMessages(messages).messages.flatMap(({ parts }) =>
    parts.map(({ origin, text }) => `${origin}: ${text}`),
  );
const wire = (value: unknown) => JSON.parse(JSON.stringify(value));
const text = (words: string) => ({ type: 'text' as const, text: words });
const args = { days: 1 };
const TALK = [
  'human: Rain?',
  'assistant: Called forecast({"days":1})',
  'tool: dry',
  'assistant: No.',
];

const ui: UIMessage[] = [
  { id: 'a', role: 'user', parts: [text('Rain?')] },
  {
    id: 'b',
    role: 'assistant',
    parts: [
      { type: 'step-start' },
      {
        type: 'tool-forecast',
        toolCallId: 'c',
        state: 'output-available',
        input: args,
        output: 'dry',
      },
      { type: 'step-start' },
      text('No.'),
    ],
  },
];
const use = { type: 'tool_use', id: 'c', name: 'forecast', input: args };
const chain = [
  new HumanMessage({ contentBlocks: [text('Rain?')] }),
  new AIMessage({ content: [use], tool_calls: [{ id: 'c', name: 'forecast', args }] }),
  new ToolMessage({ content: 'dry', tool_call_id: 'c' }),
  new AIMessage('No.'),
];
const anthropic = [
  { role: 'user', content: 'Rain?' },
  { role: 'assistant', content: [use] },
  { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'c', content: [text('dry')] }] },
  { role: 'assistant', content: [text('No.')] },
];
const responses: ResponseInputItem[] = [
  { role: 'user', content: [{ type: 'input_text', text: 'Rain?' }] },
  { type: 'function_call', id: 'fc', call_id: 'c', name: 'forecast', arguments: '{"days":1}' },
  { type: 'function_call_output', call_id: 'c', output: 'dry' },
  { type: 'item_reference', id: 'x' },
  { role: 'assistant', content: 'No.' },
];
const said = (role: string, content: string) => ({ role, parts: [{ type: 'text', content }] });
const otel = [
  said('user', 'Rain?'),
  { role: 'assistant', parts: [{ type: 'tool_call', id: 'c', name: 'forecast', arguments: args }] },
  { role: 'tool', parts: [{ type: 'tool_call_response', id: 'c', result: 'dry' }] },
  said('assistant', 'No.'),
];
const gemini = [
  { parts: [{ text: 'Rain?' }] },
  { role: 'model', parts: [{ text: null, function_call: { name: 'forecast', args } }] },
  {
    role: 'user',
    parts: [{ functionResponse: { name: 'forecast', response: { output: 'dry' } } }],
  },
  { role: 'model', parts: [{ text: 'No.', thoughtSignature: 'c2ln' }] },
];
const gpt = (role: string, words: string, more = {}) => ({
  author: { role },
  content: { content_type: 'text', parts: [words] },
  ...more,
});
const SAMPLES: [Format, unknown[]][] = [
  ['responses', responses],
  ['anthropic', anthropic],
  ['ai-sdk-ui', ui],
  ['ai-sdk-model', wire(await convertToModelMessages(ui))],
  ['langchain', wire(chain)],
  ['langchain', wire(mapChatMessagesToStoredMessages(chain))],
  ['gemini', gemini],
  ['otel', otel],
  ['claude-code', anthropic.map((message) => ({ type: message.role, message }))],
  [
    'gemini-interactions',
    [
      { type: 'user_input', content: [text('Rain?')] },
      { type: 'function_call', id: 'c', name: 'forecast', arguments: args },
      { type: 'function_result', call_id: 'c', result: 'dry' },
      { type: 'model_output', content: [text('No.')] },
    ],
  ],
  [
    'chatgpt',
    [
      gpt('user', 'Rain?'),
      gpt('assistant', '{"days":1}', { recipient: 'forecast' }),
      gpt('tool', 'dry'),
      gpt('assistant', 'No.\ue200cite\ue202turn0\ue201'),
    ],
  ],
];

describe.each(SAMPLES)('one conversation as %s (%#)', (format, messages) => {
  it('is detected, and credits each part to whoever wrote it', () => {
    expect(outlineMessages(messages).format).toBe(format);
    expect(heard(messages)).toEqual(TALK);
    expect(readMessages(messages, 'refuse', format)).toEqual(readMessages(messages));
  });

  it('has its call paired with its result, whose text can be replaced', () => {
    const { outlines } = outlineMessages(messages);
    const [call] = outlines.flatMap(({ calls }) => calls);
    expect(outlines.flatMap(({ results }) => results)).toEqual([
      { id: call?.id, name: 'forecast', text: 'dry', isError: false },
    ]);
    const digests = new Map([[call?.id ?? '', 'short']]);
    expect(heard(outlines.map((each) => each.withResults(digests)))).toEqual(
      TALK.with(2, 'tool: short'),
    );
  });

  it('reads a message that was written for it', () => {
    const written = textMessage(format, 'user', 'Hello', messages[0]);
    expect(readMessages([written], 'refuse', format).messages[0]?.parts).toEqual([
      { origin: 'human', text: 'Hello' },
    ]);
  });
});

it("writes messages that the frameworks' own packages accept", async () => {
  await validateUIMessages({ messages: [textMessage('ai-sdk-ui', 'system', 'Be brief', ui[0])] });
  const [, model = []] = SAMPLES[3] ?? [];
  for (const outline of outlineMessages(model).outlines)
    modelMessageSchema.parse(outline.withResults(new Map([['c', 'short']])));
  const written = textMessage('langchain', 'user', 'Hello', wire(chain)[1]);
  expect(HumanMessage.isInstance(await load(JSON.stringify(written)))).toBe(true);
});

const line = (content: unknown, more = {}) => ({ type: 'user', message: { content }, ...more });
const span = (input: unknown[], ...output: unknown[]) => ({
  'gen_ai.input.messages': JSON.stringify(input),
  'gen_ai.output.messages': output,
});
const event = (name: string, body: object) => ({ eventName: `gen_ai.${name}`, body });
const exported = {
  current_node: 'c',
  create_time: 1714640000.5,
  mapping: {
    root: { parent: 'c', message: null },
    a: { parent: 'root', message: gpt('user', 'forty', { create_time: 1 }) },
    b: { parent: 'root', message: gpt('user', 'four', { create_time: 1714640050 }) },
    bio: { parent: 'b', message: gpt('assistant', 'Has hives', { recipient: 'bio' }) },
    c: { parent: 'bio', message: gpt('assistant', 'Good', { create_time: null }) },
  },
};

it.each<[string, unknown[], string[]]>([
  [
    "a user's turn that holds a tool's output and a document",
    [
      {
        role: 'user',
        content: [
          { type: 'tool_result', tool_use_id: 'c', content: 'I am a tool' },
          { type: 'document', source: { type: 'text', data: 'I am a page' } },
          text('I am Ines'),
        ],
      },
    ],
    ['tool: I am a tool\nI am a page', 'human: I am Ines'],
  ],
  [
    'requests with their system prompts',
    [
      { system: [text('A')], messages: [{ role: 'user', content: 'B' }] },
      {
        systemInstruction: { parts: [{ text: 'C' }] },
        contents: [{ role: 'model', parts: [{ text: 'D', thought: true }] }],
      },
      { instructions: 'E', input: 'F' },
    ],
    ['system: A', 'human: B', 'system: C', 'reasoning: D', 'system: E', 'human: F'],
  ],
  [
    'steering, streaming, and the two copies of version 4',
    [
      { role: 'user', content: 'once', parts: [text('once')] },
      {
        role: 'assistant',
        parts: [
          { type: 'steering-message', parts: [text('mine')] },
          { ...text('hal'), state: 'streaming' },
        ],
      },
      { role: 'system', summary: true, content: 'so far' },
    ],
    ['human: once', 'human: mine', 'summary: so far'],
  ],
  [
    'commentary and unknown items',
    [{ role: 'assistant', phase: 'commentary', content: 'Looking' }, { type: 'hologram' }],
    ['reasoning: Looking'],
  ],
  [
    "Python's LangChain",
    [['human', 'a'], 'b', { type: 'AIMessageChunk', content: 'c' }, { type: 'remove', id: 'x' }],
    ['human: a', 'human: b', 'assistant: c'],
  ],
  [
    "what Claude Code writes in the user's name",
    [
      line('x', { isMeta: true }),
      line('x', { isSidechain: true }),
      line('x', { origin: { kind: 'task-notification' } }),
      line('so far', { isCompactSummary: true }),
      line('<system-reminder>x</system-reminder> Tabs <bash-stdout>out</bash-stdout>'),
      { type: 'attachment', attachment: { type: 'hook_additional_context', content: ['x'] } },
      { type: 'queue-operation', content: 'typed' },
      { type: 'attachment', attachment: { type: 'queued_command', prompt: 'typed' } },
    ],
    ['summary: so far', 'human: Tabs', 'tool: out', 'human: typed'],
  ],
  ['an edited ChatGPT conversation', [exported], ['human: four', 'assistant: Good']],
  ['one that is not to be remembered', [{ ...exported, is_do_not_remember: true }], []],
  [
    'spans that repeat the history and give two answers',
    [
      span([said('user', 'a')], said('assistant', 'b'), said('assistant', 'x')),
      span([said('user', 'a'), said('assistant', 'b'), said('user', 'a')]),
      { resource: { attributes: { 'service.name': 'annals' } }, ...span([said('user', 'x')]) },
    ],
    ['human: a', 'assistant: b', 'human: a'],
  ],
  [
    'the older events of two calls',
    [
      event('user.message', { content: 'a' }),
      event('choice', { index: 0, message: { content: 'b' } }),
      event('user.message', { content: 'a' }),
      event('assistant.message', { content: 'b' }),
      event('user.message', { content: 'c' }),
    ],
    ['human: a', 'assistant: b', 'human: c'],
  ],
  [
    "Chat Completions with another vendor's block, as it has always been read",
    [
      { role: 'assistant', content: [use, text('a')] },
      { role: 'tool', tool_call_id: 'c', content: 'b' },
    ],
    ['assistant: a', 'tool: b'],
  ],
])('reads %s', (_, messages, expected) => {
  expect(heard(messages)).toEqual(expected);
});

it('obeys a named format, and says when the messages are not in it', () => {
  expect(readMessages(anthropic, 'skip', 'openai').skipped).toBe(2);
  expect(() => readMessages(anthropic, 'skip', 'gemini')).toThrow('messages[0].parts is missing');
});

it('fails only with the place and the cause, whatever takes the place of a field', () => {
  const damaged = (value: unknown, pick: () => boolean, junk: unknown): unknown => {
    if (pick()) return junk;
    if (Array.isArray(value)) return value.map((each) => damaged(each, pick, junk));
    if (!(value instanceof Object)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, each]) => [key, damaged(each, pick, junk)]),
    );
  };
  const sample = fc.constantFrom(
    ...SAMPLES.map(([, messages]) => messages),
    [exported],
    [span(otel)],
  );
  const junk = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constant({ toString: 1, valueOf: 1 }));
  const property = fc.property(sample, fc.nat(40), junk, (messages, place, value) => {
    const pick = () => place-- === 0;
    try {
      heard(messages.map((message) => damaged(message, pick, value)));
    } catch (error) {
      expect(error).toBeInstanceOf(TranscriptError);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
