import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { openDataSet } from './data-set.js';
import { lines, profile, read, said } from './data.fixtures.js';
import { documentsIn } from './documents.js';
import type { Sample } from './sample.js';

const two = [profile({ profile: 'Zoë' }), profile({ profile: '上海 Ċ' })];
const text = lines(...two);
const utf16 = (content: string) => Buffer.from(`\uFEFF${content}`, 'utf16le');

describe('a data file', () => {
  it.each([
    ['JSON Lines', text],
    [
      'lines with CRLF, a byte order mark and blanks',
      `\uFEFF\r\n${text.replace('\n', '\r\n\r\n')}\r\n`,
    ],
    ['files joined end to end', `\uFEFF${text.replace('\n', '\n\uFEFF')}`],
    ['a list on one line', JSON.stringify(two)],
    ['an indented list', two],
    ['a list with an item a line', `[\n${text.replace('\n', ',\n')}\n]`],
    ['gzip', gzipSync(text)],
    ['UTF-16', utf16(text)],
    ['UTF-16 that begins with a blank line', utf16(`\n${text}`)],
    ['big-endian UTF-16, gzipped', gzipSync(utf16(text).swap16())],
  ])('may be %s', async (_, content) => {
    expect((await read(content)).cases.map(({ name }) => name)).toEqual(['Zoë', '上海 Ċ']);
  });

  it('gives a line before the next is read, wherever the chunks part', async () => {
    const bytes = [...Buffer.from(text)].map((byte) => Buffer.of(byte));
    let pulled = 0;
    const documents = documentsIn(async function* () {
      for await (const byte of Readable.from(bytes)) yield (pulled++, byte);
    });
    expect((await documents.next()).value).toEqual({ value: two[0], place: 'line 1' });
    expect(pulled).toBe(Buffer.byteLength(lines(two[0])) + 1);
  });

  it.each([
    [`${text}\n{"a": oops}`, /^line 3 is not valid JSON: unexpected "o" in column 7/],
    [`{"a": oops}\n${text}`, /^line 1 is not valid JSON/],
    [text.slice(0, -5), /^line 2 ends before its JSON does/],
    ['{\n "a": 1,\n}', /^line 3 is not valid JSON/],
    [
      Buffer.from(lines(profile(), profile({ messages: [said(1, 'é')] })), 'latin1'),
      /^line 2 is not valid UTF-8/,
    ],
    [gzipSync(text).subarray(0, -12), /gzip data is damaged or cut off/],
    ['', /nothing to ask/],
    ['7', /^line 1 is a number. It must be an object/],
  ])('that is broken gets the place and the cause (%#)', async (content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });

  it('that is missing or a folder is named', async () => {
    await expect(openDataSet('no-such.json')).rejects.toThrow(/^no-such.json: .*no such file/);
    await expect(openDataSet('.')).rejects.toThrow('is a folder');
  });
});

const questions = Array.from({ length: 10 }, (_, n) => ({
  query: `Q${n}`,
  kind: n < 3 ? 'few' : 'many',
}));
const profiles = [...'abcdef'].map((name) => profile({ profile: name, questions }));

async function drawn(sample: Sample, all: unknown[] = profiles) {
  const { cases } = await read(all, sample);
  return cases.flatMap(({ name, questions }) => questions.map(({ key }) => name + key)).sort();
}

describe('a sample', () => {
  it('depends on its seed and not on the order of the file, and lies within a larger one', async () => {
    const five = await drawn({ questions: 5 });
    expect(five).toHaveLength(5);
    expect(await drawn({ questions: 5 }, profiles.toReversed())).toEqual(five);
    expect(await drawn({ questions: 20 })).toEqual(expect.arrayContaining(five));
    expect(await drawn({ questions: 5, seed: 2 })).not.toEqual(five);
  });

  it('takes whole profiles, by number or by name, and kinds', async () => {
    expect(await drawn({ profiles: 2 })).toHaveLength(20);
    expect(await drawn({ only: ['c'], kinds: ['few'] })).toEqual(['cQ0', 'cQ1', 'cQ2']);
  });

  it('leaves out a profile of which nothing is asked', async () => {
    expect((await read(profiles, { questions: 1 })).cases).toHaveLength(1);
  });

  it('refuses a name that the file does not have, and lists those that it has', async () => {
    await expect(drawn({ kinds: ['fwe'] })).rejects.toThrow('no kind "fwe". It has few, many.');
  });
});
