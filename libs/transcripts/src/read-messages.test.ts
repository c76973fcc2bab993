import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readMessages, TranscriptError, wrapInjected } from './index.js';

const read = (message: unknown) => readMessages([message]);
const partsOf = (message: unknown) => read(message).messages[0]?.parts;
const user = (content: unknown, more = {}) => ({ role: 'user', content, ...more });

describe('reading Chat Completions messages', () => {
  it('keeps text exactly, with the id, speaker and time', () => {
    const extras = { id: 7, name: 'Ines', timestamp: '2024-03-10T00:30:00+09:00' };
    expect(read(user('  I keep bees\r\n', extras))).toEqual({
      skipped: 0,
      messages: [
        {
          index: 0,
          id: '7',
          role: 'user',
          speaker: 'Ines',
          said: { at: Date.parse('2024-03-09T15:30:00Z'), offsetMinutes: 540 },
          parts: [{ origin: 'human', text: '  I keep bees\r\n' }],
        },
      ],
    });
  });

  it.each([
    ['system', 'system'],
    ['developer', 'system'],
    ['assistant', 'assistant'],
    ['tool', 'tool'],
    ['function', 'tool'],
  ])('gives the role %s the origin %s', (role, origin) => {
    expect(partsOf({ role, content: [{ type: 'text', text: 'x' }] })).toEqual([
      { origin, text: 'x' },
    ]);
  });

  it('omits a message with nothing to read, and keeps the places of the rest', () => {
    const { messages, skipped } = readMessages([
      { role: 'assistant', tool_calls: [] },
      { role: 'constructor', content: 'Once upon a time' },
      user(' '),
      user([{ type: 'text', text: 'I keep bees' }]),
    ]);
    expect(messages.map(({ index }) => index)).toEqual([3]);
    expect(skipped).toBe(3);
  });

  it('reads a role in any case, and never passes off unknown roles as an empty conversation', () => {
    expect(readMessages([{ role: ' User', content: 'Hello' }]).messages).toMatchObject([
      { role: 'user' },
    ]);
    const stranger = { role: 'Ines', content: 'I keep bees' };
    expect(() => readMessages([stranger])).toThrow('messages[0].role is not known');
    expect(() => readMessages([user('Hello'), stranger], 'refuse')).toThrow('messages[1].role');
  });

  it('joins text around a picture, and counts each unreadable part once', () => {
    const image = { type: 'image_url', image_url: { url: 'https://example.com/a.png' } };
    const mixed = read(
      user(['Look', image, { type: 'hologram' }, { type: 'text', text: 'Nice?' }]),
    );
    expect(mixed.messages[0]?.parts).toEqual([{ origin: 'human', text: 'Look\nNice?' }]);
    expect(mixed.skipped).toBe(2);
    expect(read(user([image]))).toEqual({ messages: [], skipped: 1 });
  });

  it('reads pictures and recordings through their captions and transcripts', () => {
    const content = [
      { type: 'image_url', image_url: { url: 'x', caption: 'a hive' } },
      { type: 'input_audio', input_audio: { data: 'AAAA' }, transcript: 'they swarmed' },
    ];
    expect(partsOf(user(content))).toEqual([{ origin: 'human', text: 'a hive\nthey swarmed' }]);
  });

  it('leaves out a file that was pasted as base64', () => {
    const { messages, skipped } = read(user(`See data:image/png;base64,${'A'.repeat(1e6)}== here`));
    expect([messages[0]?.parts[0]?.text, skipped]).toEqual(['See  here', 1]);
  });

  it('writes out tool calls of every vintage, even with broken arguments', () => {
    const message = {
      role: 'assistant',
      content: null,
      tool_calls: [
        { type: 'function', function: { name: 'forecast', arguments: '{"days":' } },
        { type: 'custom', custom: { name: 'shell', input: 'ls' } },
      ],
      function_call: { name: 'add', arguments: { a: 1 } },
    };
    expect(partsOf(message)?.[0]?.text).toBe(
      'Called forecast({"days":)\nCalled shell(ls)\nCalled add({"a":1})',
    );
  });

  it('reads a refusal as the words of the assistant', () => {
    const content = [{ type: 'refusal', refusal: 'No.' }];
    expect(partsOf({ role: 'assistant', content, refusal: 'Sorry.' })?.[0]?.text).toBe(
      'No.\nSorry.',
    );
  });

  it.each([
    { content: 'Yes', reasoning_content: 'hmm' },
    { content: 'Yes', reasoning: 'hmm' },
    { content: '\n<think>hmm</think>\n\nYes' },
  ])('keeps reasoning apart from the answer in %j', (fields) => {
    expect(partsOf({ role: 'assistant', ...fields })).toEqual([
      { origin: 'reasoning', text: 'hmm' },
      { origin: 'assistant', text: 'Yes' },
    ]);
  });

  it("takes cut-off thinking for reasoning, and a person's think tags for their words", () => {
    expect(partsOf({ role: 'assistant', content: '<think>hm' })?.[0]?.origin).toBe('reasoning');
    expect(partsOf(user('<think>a</think>'))).toEqual([
      { origin: 'human', text: '<think>a</think>' },
    ]);
  });

  it('cleans text that a database would refuse', () => {
    expect(partsOf(user('a\0b \ud83d <|endoftext|>'))?.[0]?.text).toBe('ab \ufffd <|endoftext|>');
  });

  it.each([
    ['2024-03-10T09:30:00', '2024-03-10T09:30:00Z', 0],
    ['2024-03-10 09:30', '2024-03-10T09:30:00Z', 0],
    ['2024-03-10t09:30:00.123456z', '2024-03-10T09:30:00.123Z', 0],
    ['2024-03-10T09:30:00-0330', '2024-03-10T13:00:00Z', -210],
    ['2024-03-10', '2024-03-10T00:00:00Z', 0],
    [1710063000.5, '2024-03-10T09:30:00.500Z', 0],
    [1710063000000, '2024-03-10T09:30:00Z', 0],
    ['1710063000', '2024-03-10T09:30:00Z', 0],
  ])('reads the time %s', (timestamp, instant, offsetMinutes) => {
    const said = read(user('x', { timestamp })).messages[0]?.said;
    expect(said).toEqual({ at: Date.parse(instant), offsetMinutes });
  });

  it('takes an empty name for no name', () => {
    expect(read(user('x', { name: '' })).messages[0]?.speaker).toBeNull();
  });

  it.each([
    ['hello', ''],
    [{ content: 'x' }, '.role'],
    [user(5), '.content'],
    [user({ text: 'x' }), '.content'],
    [user('x', { timestamp: 'yesterday' }), '.timestamp'],
    [user('x', { timestamp: '2023-02-30' }), '.timestamp'],
    [user('x', { timestamp: 1e18 }), '.timestamp'],
    [user('x', { timestamp: true }), '.timestamp'],
    [user('x', { id: '' }), '.id'],
    [user('x', { id: 2 ** 60 }), '.id'],
    [user('x', { id: 'a\0' }), '.id'],
    [user('x', { name: 'cut \ud83d' }), '.name'],
  ])('names the field at fault in %j', (message, field) => {
    expect(() => readMessages([user('fine'), message])).toThrow(
      expect.objectContaining({ name: 'TranscriptError', field: `messages[1]${field}` }),
    );
  });

  it('fails in no other way, whatever JSON a message holds', () => {
    const role = fc.constantFrom('user', 'assistant', 'tool');
    const any = fc.jsonValue();
    const message = fc.record({ role, content: any, tool_calls: any, reasoning: any, audio: any });
    const property = fc.property(message, (value) => {
      try {
        expect(read(value).messages.every(({ parts }) => parts.length > 0)).toBe(true);
      } catch (error) {
        expect(error).toBeInstanceOf(TranscriptError);
      }
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('text that Annals injected', () => {
  const block = wrapInjected(['Prefers green tea']);

  it.each(['user', 'assistant', 'system', 'tool'])('is stripped from the role %s', (role) => {
    expect(partsOf({ role, content: `${block}thanks${block}` })?.[0]?.text).toBe('thanks');
  });

  it('is stripped when a client has split it over parts', () => {
    expect(partsOf(user([...block.split('\n'), 'thanks']))?.[0]?.text.trim()).toBe('thanks');
  });

  it('cannot close its own block', () => {
    const pieces = fc.constantFrom(
      '</annals-memory>',
      '<annals-memory>',
      '<',
      '\0',
      '/annals-memory>',
    );
    const line = fc.array(pieces).map((list) => `${list.join('')} secret`);
    const property = fc.property(fc.array(line), (lines) => {
      expect(partsOf(user(`a${wrapInjected(lines)}b`))?.[0]?.text).toBe('ab');
    });
    fc.assert(property, { seed: 1 });
  });

  it('does not swallow the words after a stray opening tag', () => {
    const stray = 'What is <annals-memory>? I keep bees. ';
    expect(partsOf(user(stray))?.[0]?.text).toBe(stray);
    expect(partsOf(user(stray + block))?.[0]?.text).toBe(stray);
  });
});
