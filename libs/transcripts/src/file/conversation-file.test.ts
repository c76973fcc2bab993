import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readConversationFile } from './conversation-file.js';
import type { FileOptions } from './entry.js';
import { jsonFaultAt } from './json-fault.js';
import { readJsonFile } from './json-file.js';
import { streamJson } from './json-stream.js';

const one = { role: 'user', content: 'Grüße, 茶 🐝' };
const two = { role: 'assistant', content: 'Hello' };
const json = JSON.stringify;

/** In pieces so small that they end inside characters and between CR and LF. */
async function* inPieces(bytes: Buffer) {
  for (let at = 0; at < bytes.length; at += 7) yield bytes.subarray(at, at + 7);
}

async function gathered(entries: ReturnType<typeof readConversationFile>) {
  const all = new Map<object, unknown[]>();
  for await (const { conversation, message } of entries)
    if (message) all.set(conversation, [...(all.get(conversation) ?? []), message]);
  return [...all].map(([conversation, messages]) => ({ ...conversation, messages }));
}

const read = (content: string | Buffer, name = 'a.json', options: FileOptions = {}) =>
  gathered(readConversationFile({ name, open: () => inPieces(Buffer.from(content)) }, options));
const messagesOf = async (...args: Parameters<typeof read>) => (await read(...args))[0]?.messages;

describe('reading a conversation file', () => {
  it.each([
    ['a list of messages', json([one, two], null, 2)],
    ['a Chat Completions request', json({ model: 'm', messages: [one, two] })],
    ['a message a line, with CRLF and blank lines', `${json(one)}\r\n\r\n${json(two)}\r\n`],
    ['files joined with their byte order marks', `\ufeff${json(one)}\n\ufeff${json(two)}`],
  ])('takes %s', async (_, text) => {
    expect(await read(text)).toEqual([{ messages: [one, two] }]);
  });

  it('keeps the fields of an ingest body', async () => {
    const body = {
      sessionId: 's',
      timestamp: '2024-03-10T00:30:00+09:00',
      speaker: 'Ines',
      metadata: { a: 1 },
      messages: [one],
    };
    expect(await read(json(body))).toEqual([body]);
  });

  it('gives each session its id, and what the file says of all', async () => {
    const sessions = [
      { id: 1, messages: [one] },
      { id: 'b', speaker: 'Bo', messages: [two] },
    ];
    expect(await read(json({ speaker: 'Ines', sessions }))).toEqual([
      { sessionId: '1', speaker: 'Ines', messages: [one] },
      { sessionId: 'b', speaker: 'Bo', messages: [two] },
    ]);
  });

  it('keeps conversations apart, in a list or a line each', async () => {
    const apart = [{ messages: [one] }, { messages: [two] }];
    expect(await read(json(apart))).toEqual(apart);
    expect(await read(`${json([one])}\n${json({ messages: [two] })}`)).toEqual(apart);
  });

  it('reads UTF-16 of either byte order', async () => {
    const little = Buffer.from(`\ufeff${json([one])}`, 'utf16le');
    expect(await read(little)).toEqual([{ messages: [one] }]);
    expect(await read(Buffer.from(little).swap16())).toEqual([{ messages: [one] }]);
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
  ])('says where and why a file is broken (%#)', async (text, message) => {
    await expect(read(text)).rejects.toThrow(message);
  });

  it.each([
    [
      Buffer.from(`${json(two)}\n{"role":"user","content":"café"}`, 'latin1'),
      /^line 2 is not valid UTF-8/,
    ],
    [Buffer.from(json([two]), 'utf16le'), /^line 1 holds a NUL byte/],
    [Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0]), /binary/],
    [Buffer.from([0x1f, 0x8b, 8]), /gzip/],
  ])('refuses bytes that it would have to guess at (%#)', async (bytes, message) => {
    await expect(read(bytes)).rejects.toThrow(message);
  });

  it('finds no fault in valid JSON before the text that follows it', () => {
    const property = fc.property(fc.jsonValue(), (value) => {
      const text = json(value, null, 1);
      expect(jsonFaultAt(`${text} ]`)).toBe(text.length + 1);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('files that are read a piece at a time', () => {
  const streamed = (text: string) => {
    const pieces = async function* () {
      yield* text.match(/[^]{1,9}/gu) ?? [];
    };
    return gathered(readJsonFile(() => streamJson(pieces, 20)));
  };

  it.each([
    [[one, two]],
    [[{ messages: [one] }, { messages: [two] }]],
    [{ messages: [one, two], sessionId: 'named last', metadata: { tags: [1] } }],
    [{ sessions: [{ id: 's', messages: [one] }], speaker: 'Ines' }],
  ])('reads a large file as it would a small one (%#)', async (value) => {
    for (const text of [json(value), json(value, null, 1)])
      expect(await streamed(text)).toEqual(await read(text));
  });

  it('takes JSON Lines whose first line is longer than what it looks at', async () => {
    expect(await streamed(`${json(one)}\r\n${json(two)}`)).toEqual([{ messages: [one, two] }]);
  });

  it('names the line and the last good item of a large file that is broken', async () => {
    await expect(streamed(`[\n${json(one)},\n{"role": x}]`)).rejects.toThrow(
      /^line 3 .* item \[0\]/,
    );
    await expect(streamed(`[\n${json(one)},\n{"role"`)).rejects.toThrow(/^line 3 ends/);
  });

  it("follows Claude Code's rewinds and forks, and bears with a half-written last line", async () => {
    const line = (uuid: string, parentUuid: string | null, more = {}) =>
      json({ type: 'user', uuid, parentUuid, sessionId: 's', message: { content: uuid }, ...more });
    const forkedFrom = { sessionId: 'first', messageUuid: 'x' };
    const lines = [
      line('a', null, { forkedFrom }),
      line('undone', 'a'),
      line('b', 'a'),
      '{"type":"us',
    ];
    expect(await read(['{"type":"mode","sessionId":"s"}', ...lines].join('\n'))).toMatchObject([
      { sessionId: 'first', messages: [{ uuid: 'a' }] },
      { sessionId: 's', messages: [{ uuid: 'b' }] },
    ]);
    await expect(read([...lines, line('c', 'b')].join('\n'))).rejects.toThrow(/^line 4/);
  });
});

describe('CSV', () => {
  const timestamp = '2024-03-14T09:30:00Z';
  const expected = [
    { role: 'user', name: 'Ines', content: 'Grüße, "Bo"\nI keep bees', timestamp },
    { role: 'assistant', content: 'Nice', timestamp },
  ];
  const table = (d: string, time: string) =>
    `Speaker${d}Created At${d}Message\nInes${d}"${time}"${d}"Grüße, ""Bo""\nI keep bees"\n\nAI${d}"${time}"${d}Nice\n`;

  it.each([
    ['commas', table(',', '2024-03-14 09:30')],
    ['semicolons and CRLF', table(';', '14.03.2024 09:30').replaceAll('\n', '\r\n')],
    ['tabs in UTF-16', Buffer.from(`\ufeff${table('\t', '3/14/24 9:30 AM')}`, 'utf16le')],
    ['a title above', `My "chat\n\n${table('|', 'March 14th, 2024 at 9:30\u202fam')}`],
    ['the day first', table(',', 'Thu, 14 Mar 2024 09:30:00 GMT')],
    ['epoch seconds', table(',', '1710408600')],
  ])('is read with %s', async (_, content) => {
    expect(await messagesOf(content, 'default')).toEqual(expected);
  });

  it('keeps mixed sessions apart, and reads an exchange a row', async () => {
    expect(await read('session,prompt,response\na,1,2\nb,3,4\na,5,6', 'a.csv')).toMatchObject([
      { sessionId: 'a', messages: [{ role: 'user' }, { role: 'assistant' }, { content: '5' }, {}] },
      { sessionId: 'b', messages: { length: 2 } },
    ]);
  });

  it('tells day from month by a later date or a flag, and else asks', async () => {
    const file = 'date,text\n03/04/2024,a\n';
    await expect(read(file, 'a.csv')).rejects.toThrow(/^line 2 has the date 03.04.2024.*--dates/);
    expect((await messagesOf(`${file}13/04/2024,b`, 'a.csv'))?.[0]).toMatchObject({
      timestamp: '2024-04-03T00:00:00Z',
    });
    expect(
      await messagesOf(file, 'a.csv', { dates: 'mdy', timezone: 'Europe/Rome' }),
    ).toMatchObject([{ timestamp: '2024-03-04T00:00:00+01:00' }]);
  });

  it.each([
    ['role,text\nuser,a\nuser,b, c', /^line 3 has 3 fields/],
    ['role,text\nuser,a\nuser,"b\nuser,c', /^line 3 opens a quotation mark/],
    ['role,text\nnurse,a', /^line 2 has the role "nurse"/],
    ['date,text\n2023-02-30,a', /^line 2 has the time/],
    ['date,text\n13/01/2024,a\n01/13/2024,b', /^line 3 .* other order than line 2/],
    ['wer,was\nInes,a', /--column text=/],
  ])('says where and why it cannot be read (%#)', async (text, message) => {
    await expect(read(text, 'a.csv')).rejects.toThrow(message);
  });

  it('takes a named encoding and named columns', async () => {
    const options = { encoding: 'windows-1252', column: { text: 'Was', name: 'Wer' } };
    expect(await messagesOf(Buffer.from('wer;was\nInes;café', 'latin1'), 'a.csv', options)).toEqual(
      [{ role: 'user', name: 'Ines', content: 'café' }],
    );
  });
});

describe('a plain transcript', () => {
  it.each([
    '[14/03/2024, 09:30:00] Ines: ',
    '3/14/24, 9:30\u202fAM - Ines: ',
    '\u200e[09:30, 14.03.24] ~ Ines: ',
    '2024-03-14 09:30 <Ines> ',
    'Ines (2024-03-14T09:30:00Z): ',
    '--- March 14, 2024 ---\n[09:30] Ines: ',
  ])('may begin a message with %j', async (opening) => {
    expect(
      await messagesOf(`${opening}I keep bees\r\nBo: said so\r\n10:30 suits me`, 'a.txt'),
    ).toEqual([
      {
        role: 'user',
        name: 'Ines',
        content: 'I keep bees\nBo: said so\n10:30 suits me',
        timestamp: '2024-03-14T09:30:00Z',
      },
    ]);
  });

  it('tells speakers from headings and code', async () => {
    const text = 'A chat\n\n**Human:** Hi\nClaude:\nPros: many\n```\nUser: root\n```\n';
    expect(await messagesOf(text, 'a.md')).toEqual([
      { role: 'user', content: 'Hi' },
      { role: 'assistant', content: 'Pros: many\n```\nUser: root\n```' },
    ]);
    const people = 'Ines de Sá: Hi\nNote: bring tea\nThe plan is this: go\nBo: Ok';
    expect(await messagesOf(people, 'a.txt')).toMatchObject([
      { name: 'Ines de Sá' },
      { name: 'Bo' },
    ]);
  });

  it("keeps words that are said twice in a minute, and leaves out the program's notices", async () => {
    const text = ['Bo joined', 'Bo: ok', 'Bo: <Media omitted>', 'Bo: ok'].map(
      (line) => `14/03/24, 09:30 - ${line}`,
    );
    expect(await messagesOf(text.join('\n'), 'a.txt')).toMatchObject([
      { content: 'ok', timestamp: '2024-03-14T09:30:00Z' },
      { content: 'ok', timestamp: '2024-03-14T09:30:00.001Z' },
    ]);
  });

  it("sees through a terminal's colours, and keeps a date that is somebody's answer", async () => {
    expect(
      await messagesOf('\u001b[32mUser:\u001b[0m When?\nAI: On\n\n2024-03-14', 'a.txt'),
    ).toEqual([
      { role: 'user', content: 'When?' },
      { role: 'assistant', content: 'On\n\n2024-03-14' },
    ]);
  });

  it('refuses prose', async () => {
    await expect(read('Once upon a time.', 'a.txt')).rejects.toThrow(/^file is not JSON, CSV/);
  });
});
