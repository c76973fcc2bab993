import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readConversationFile } from './conversation-file.js';
import { jsonFaultAt } from './json-fault.js';

const one = { role: 'user', content: 'Grüße, 茶 🐝' };
const two = { role: 'assistant', content: 'Hello' };
const json = JSON.stringify;
const read = (text: string) => readConversationFile(Buffer.from(text));

describe('reading a conversation file', () => {
  it.each([
    ['a list of messages', json([one, two], null, 2)],
    ['a Chat Completions request', json({ model: 'm', messages: [one, two] })],
    ['a message a line, with CRLF and blank lines', `${json(one)}\r\n\r\n${json(two)}\r\n`],
    ['files joined with their byte order marks', `\ufeff${json(one)}\n\ufeff${json(two)}`],
  ])('takes %s', (_, text) => {
    expect(read(text)).toEqual([{ messages: [one, two] }]);
  });

  it('keeps the fields of an ingest body', () => {
    const body = {
      sessionId: 's',
      timestamp: '2024-03-10T00:30:00+09:00',
      speaker: 'Ines',
      metadata: { a: 1 },
      messages: [one],
    };
    expect(read(json(body))).toEqual([body]);
  });

  it('gives each session its id, and what the file says of all', () => {
    const sessions = [
      { id: 1, messages: [one] },
      { id: 'b', speaker: 'Bo', messages: [two] },
    ];
    expect(read(json({ speaker: 'Ines', sessions }))).toEqual([
      { sessionId: '1', speaker: 'Ines', messages: [one] },
      { sessionId: 'b', speaker: 'Bo', messages: [two] },
    ]);
  });

  it('keeps conversations apart, in a list or a line each', () => {
    const apart = [{ messages: [one] }, { messages: [two] }];
    expect(read(json(apart))).toEqual(apart);
    expect(read(`${json([one])}\n${json({ messages: [two] })}`)).toEqual(apart);
  });

  it('reads UTF-16 of either byte order', () => {
    const little = Buffer.from(`\ufeff${json([one])}`, 'utf16le');
    expect(readConversationFile(little)).toEqual([{ messages: [one] }]);
    expect(readConversationFile(Buffer.from(little).swap16())).toEqual([{ messages: [one] }]);
  });

  it.each([
    [' \n', /^file is empty/],
    ['[]', /^file holds no messages/],
    ['Ines: hello', /^line 1 is not valid JSON: unexpected "I" in column 1/],
    [`[\n${json(one)},\n${json(two)},\n]`, /^line 4 is not valid JSON/],
    [`[\n${json(one)},\n{"role": "us`, /^line 3 ends before its JSON does/],
    [`${json(one)}\n{"role": user}\n${json(two)}`, /^line 2 is not valid JSON/],
    [`{"role": "user"\n${json(two)}`, /^line 1 ends before/],
    [`${json(one)}\n{"text": "hi"}`, /^line 2 is neither a message/],
    [`${json(one)}\n${json({ ...two, timestamp: 'noon' })}`, /^line 2: timestamp is not a valid/],
    [json({ sessions: [{ messages: [one, 4] }] }), /^sessions\[0\]\.messages\[1\] is a number/],
    [json({ messages: 'hi' }), /^messages is a string/],
    ['['.repeat(5000) + ']'.repeat(5000), /nested too deep/],
  ])('says where and why a file is broken (%#)', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });

  it.each([
    [
      Buffer.from(`${json(two)}\n{"role":"user","content":"café"}`, 'latin1'),
      /^line 2 is not valid UTF-8/,
    ],
    [Buffer.from(json([two]), 'utf16le'), /^line 1 holds a NUL byte/],
    [Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0]), /binary/],
    [Buffer.from([0x1f, 0x8b, 8]), /gzip/],
  ])('refuses bytes that it would have to guess at (%#)', (bytes, message) => {
    expect(() => readConversationFile(bytes)).toThrow(message);
  });

  it('finds no fault in valid JSON before the text that follows it', () => {
    const property = fc.property(fc.jsonValue(), (value) => {
      const text = json(value, null, 1);
      expect(jsonFaultAt(`${text} ]`)).toBe(text.length + 1);
    });
    fc.assert(property, { seed: 1 });
  });
});
