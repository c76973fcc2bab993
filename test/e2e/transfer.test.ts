import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { Event } from '#contracts';
import {
  annals,
  assistant,
  call,
  embeddingSettings,
  gate,
  type ProfileApi,
  type Server,
  startModel,
  startServer,
  temporaryFolder,
  user,
} from '../support/harness.js';
import {
  answersOf,
  edited,
  exportOf,
  importInto,
  linesOf,
  liveALife,
  SAID,
  send,
} from './transfer.fixtures.js';

const NOTHING = { sessions: 0, messages: 0, memories: 0, events: 0 };
let server: Server;
let model: Awaited<ReturnType<typeof startModel>>;
let original: ProfileApi;
let file: string;

const contents = async (profile: ProfileApi, query = '') =>
  (await profile.memories(query)).map(({ content }) => content);
const texts = async (profile: ProfileApi, session?: string) =>
  (await profile.messages(session)).map(({ content }) => content);

beforeAll(async () => {
  model = await startModel();
  server = await startServer({
    ...embeddingSettings(model),
    ANNALS_MAX_IMPORT_BYTES: '3000000',
    ANNALS_MAX_MESSAGE_BYTES: '10000',
  });
  original = server.profile();
  await liveALife(original);
  file = await exportOf(original);
});

describe('an export', () => {
  it('is readable, between a header and a trailer, and holds nothing erased', () => {
    const lines = linesOf(file);
    expect(lines[0]).toMatchObject({ annals: 'export', format: 1, speaker: null });
    expect(lines.at(-1)).toMatchObject({ type: 'end', lines: lines.length - 1 });
    expect(file).toContain('I live in Turin.');
    expect(file).not.toMatch(/marzipan/i);
  });

  it('of a profile that was never written to is whole and empty', async () => {
    const empty = await exportOf(server.profile());
    expect(linesOf(empty)).toHaveLength(2);
    expect(await importInto(server.profile(), empty)).toMatchObject(NOTHING);
  });

  it("of one speaker has nobody else's words, and joins the others' again", async () => {
    const [ada, ben] = [await exportOf(original, 'Ada'), await exportOf(original, 'Ben')];
    expect(ada).toContain('Turin');
    expect(ada).not.toMatch(/Cardiff|Ben\b|bees|Lovely/i);
    expect(ben).not.toMatch(/Turin|Basel|Ada\b.*live/i);
    const copy = server.profile();
    await importInto(copy, ben);
    expect(await contents(copy)).toEqual([expect.stringContaining('Cardiff')]);
    await importInto(copy, ada);
    expect(await importInto(copy, ada)).toMatchObject(NOTHING);
    await importInto(copy, file);
    expect(await texts(copy, 'pair')).toEqual(await texts(original, 'pair'));
    expect((await contents(copy)).sort()).toEqual((await contents(original)).sort());
  });
});

describe('an import', () => {
  it('makes an empty profile answer as the original, with no model called, also after a rebuild', async () => {
    const copy = server.profile();
    const requests = model.requests.length;
    const { active, ...counts } = (await original.ok('GET', '')).counts;
    expect(await importInto(copy, file)).toMatchObject({
      ...counts,
      events: expect.any(Number),
      searchable: true,
    });
    expect(model.requests.slice(requests)).toEqual([]);
    const answers = await answersOf(original);
    expect(answers.memories.map(({ status }: { status: string }) => status)).toEqual(
      expect.arrayContaining(['active', 'superseded', 'quarantined']),
    );
    expect(await answersOf(copy)).toEqual(answers);
    await copy.ok('POST', 'rebuild');
    expect(await answersOf(copy)).toEqual(answers);

    expect(await importInto(copy, file)).toMatchObject({ ...NOTHING, duplicates: counts.messages });
    for (const [sessionId, messages] of Object.entries(SAID))
      expect((await copy.ingest(messages, { sessionId })).messages).toMatchObject({
        accepted: 0,
        duplicates: messages.length,
      });
  });

  it('adds nothing to its own original', async () => {
    expect(await importInto(original, file)).toMatchObject(NOTHING);
  });

  it("makes vectors again when they are another model's, or malformed", async () => {
    for (const change of [{ model: 'other@64' }, { packed: 'AAEC' }]) {
      const copy = server.profile();
      const requests = model.requests.length;
      await importInto(
        copy,
        edited(file, (lines) =>
          lines.forEach((line) => line.type === 'vectors' && Object.assign(line.content, change)),
        ),
      );
      expect(model.requests.slice(requests).some(({ text }) => text.includes('Turin'))).toBe(true);
      expect(
        (await copy.recall('Basel', { explain: true })).results[0]?.explain?.channels,
      ).toHaveProperty('vector');
    }
  });

  it('merges with a profile that has content, by the rules for repeats and conflicts', async () => {
    const target = server.profile();
    await target.ingest([user('I live in Graz.', { name: 'Ada', timestamp: '2024-01-01' })], {
      sessionId: 'pair',
    });
    await target.ingest(SAID.default.slice(0, 3));
    const own = await target.memories();
    const imported = await importInto(target, file);
    expect(imported.duplicates).toBeGreaterThanOrEqual(3);
    expect(await texts(target)).toEqual(await texts(original));
    expect(await texts(target, 'pair')).toEqual([
      'I live in Graz.',
      ...(await texts(original, 'pair')),
    ]);
    expect(
      (await target.history(own.find(({ content }) => content.includes('Graz'))!.id))
        .map(({ content }) => /Turin|Basel|Graz/.exec(content)?.[0])
        .sort(),
    ).toEqual(['Basel', 'Graz', 'Turin']);
    const after = await target.memories();
    expect(after.filter(({ content }) => /bees/.test(content))).toEqual(
      own
        .filter(({ content }) => /bees/.test(content))
        .map(({ id, sources }) => expect.objectContaining({ id, sources })),
    );
    expect(await contents(target)).not.toContainEqual(expect.stringContaining('Basel'));
    expect(await importInto(target, file)).toMatchObject(NOTHING);
  });

  it('does not bring back what the target has erased, whether known by id or by its words', async () => {
    const [byId, byWords] = [server.profile(), server.profile()];
    await importInto(byId, file);
    await byWords.ingest(SAID.pair, { sessionId: 'pair' });
    for (const target of [byId, byWords]) {
      await target.ok('DELETE', 'speakers/Ben');
      expect(await importInto(target, file)).toMatchObject({ erased: 1 });
      expect(await exportOf(target)).not.toContain('Cardiff');
      expect(await contents(target)).toContainEqual(expect.stringContaining('bees'));
    }
  });

  it('leaves what it brought open to erasure, whatever the file says it came from', async () => {
    const copy = server.profile();
    await importInto(
      copy,
      edited(file, (lines) => lines.forEach((line) => line.derivedFrom && (line.derivedFrom = []))),
    );
    await copy.ok('DELETE', 'speakers/Ben');
    expect(await exportOf(copy)).not.toContain('Cardiff');
  });

  it.each(['conversation.ingested', 'candidates.proposed', 'candidates.verified'])(
    'takes up work that had got as far as %s',
    async (type) => {
      const source = server.profile();
      const ingestion = await source.ingest(['I play the cello.']);
      const cut = edited(await exportOf(source), (lines) =>
        lines.splice(lines.findIndex((line) => line.type === type) + 1),
      );
      const copy = server.profile();
      await copy.remember('I own a narrowboat.');
      expect(await importInto(copy, cut)).toMatchObject({ messages: 1, memories: 0, pending: 1 });
      expect(await copy.ended(ingestion)).toMatchObject({
        status: 'done',
        memories: { created: 1 },
      });
    },
  );

  it('holds up no other request while its upload stalls', async () => {
    const stalled = gate();
    async function* slowly() {
      yield Buffer.from(file.slice(0, 3000));
      await stalled.opened;
      yield Buffer.from(file.slice(3000));
    }
    const copy = server.profile();
    const importing = send(copy, slowly());
    await copy.remember('I own a narrowboat.');
    stalled.open();
    expect((await importing).status).toBe(200);
  });

  it('goes through files and pipes with the command', async () => {
    const path = join(temporaryFolder(), 'ada.jsonl');
    const settings = { ANNALS_URL: server.url };
    expect(
      await annals(settings, 'export', path, '-p', original.name, '--speaker', 'Ben'),
    ).toMatchObject({ code: 0, stdout: expect.stringContaining('1 message') });
    expect(readFileSync(path, 'utf8')).toContain('Cardiff');
    expect((await annals(settings, 'import', path, '-p', 'by-command')).stdout).toContain(
      'Added 1 session, 1 message and 1 memory.',
    );
  });

  it('has a rule for every event that belongs to no ingestion', () => {
    const loose = Event.options
      .filter(
        ({ shape }) =>
          !('ingestionId' in shape.data.shape) &&
          !('assertionIds' in shape.data.shape) &&
          !['feedback.given', 'scratchpad.written'].includes(shape.type.value),
      )
      .map(({ shape }) => shape.type.value);
    // An import drops these. One that a profile's memories depend on must be carried instead.
    expect(loose.sort()).toEqual([
      'consent.changed',
      'consolidation.advanced',
      'consolidation.completed',
      'consolidation.requested',
      'content.erased',
      'vectors.deferred',
      'vectors.stored',
    ]);
  });
});

describe('a file that is not sound', () => {
  const changing =
    (type: string, change: (line: ReturnType<typeof linesOf>[number]) => unknown) => () =>
      edited(file, (lines) => change(lines.find((line) => line.type === type)));
  const without = (type: string) => () =>
    edited(file, (lines) =>
      lines.splice(
        lines.findIndex((line) => line.type === type),
        1,
      ),
    );

  it.each<[string, () => string, RegExp, number?]>([
    ['empty', () => '\n', /empty/],
    ['cut at a line', () => file.slice(0, file.lastIndexOf('{')), /cut short/],
    ['cut within a line', () => file.slice(0, -200), /not valid JSON/],
    ['changed', () => file.replace('Turin', 'Turim'), /checksum/],
    ['doubled', () => file + file, /more after/],
    ['of a later format', () => file.replace('"format":1', '"format":2'), /later release/],
    ['a backup', () => file.replace('"export"', '"backup"'), /annals restore/],
    [
      'nested without end',
      () => file.replace('\n', `\n${'['.repeat(99_999)}${']'.repeat(99_999)}\n`),
      /nested/,
    ],
    ['of one endless line', () => 'x'.repeat(2 ** 21), /longer than the limit/],
    [
      'with an unknown event',
      changing('memory.created', (line) => (line.type = 'memory.dreamt')),
      /unknown/,
    ],
    ['without a message', without('message'), /points to the message/],
    ['without an assertion', without('assertion'), /points to the assertion/],
    ["without an ingestion's start", without('ingestion.accepted'), /has not begun/],
    [
      'with a version out of order',
      changing('memory.created', (line) => (line.version = 1)),
      /does not follow/,
    ],
    [
      'answering the wrong version',
      changing('candidates.verified', ({ data }) => (data.of = 1)),
      /answers version 1/,
    ],
    [
      'with a position twice',
      changing('statement.remembered', ({ data }) => (data.message.position = 1)),
      /position 1/,
    ],
    [
      'with a time past all dates',
      changing('assertion', ({ content }) => (content.said.at = 1e17)),
      /said\.at is out of range/,
    ],
    [
      'with an edit of itself',
      changing('assertion', (line) => (line.content.amends = line.id)),
      /edited before/,
    ],
    [
      'with a long name',
      changing('message', ({ content }) => (content.speaker = 'x'.repeat(300))),
      /ANNALS_MAX_NAME/,
    ],
    [
      'with much metadata',
      changing('message', ({ content }) => (content.metadata = { a: 'x'.repeat(9000) })),
      /ANNALS_MAX_METADATA/,
    ],
    [
      'with a long message',
      changing('message', ({ content }) => (content.text = 'x '.repeat(6000))),
      /ANNALS_MAX_MESSAGE_BYTES/,
      413,
    ],
  ])(
    'is refused by line and cause, and changes nothing: %s',
    async (_, make, cause, status = 400) => {
      const target = server.profile();
      const reply = await send(target, make());
      expect(reply).toMatchObject({ status, body: { detail: expect.stringMatching(cause) } });
      expect(reply.body.detail).toMatch(/^Line \d+: /);
      expect((await target.ok('GET', '')).id).toBeNull();
    },
  );

  it('is refused when it is too large, or not sent as JSON Lines', async () => {
    async function* blanks() {
      for (let count = 0; count < 4; count++) yield Buffer.from(`${' '.repeat(900_000)}\n`);
    }
    expect((await send(server.profile(), blanks())).body.detail).toContain(
      'ANNALS_MAX_IMPORT_BYTES',
    );
    expect((await server.profile().call('POST', 'import', {})).status).toBe(415);
  });

  it('puts none of its text in events', async () => {
    const copy = server.profile();
    await importInto(
      copy,
      file
        .replaceAll(/"(model|prompt)":"[^"]+"/g, '"$1":"zebrafish"')
        .replace(/,"sha256":"\w+"/, ''),
    );
    expect(JSON.stringify(await copy.events())).not.toContain('zebrafish');
  });

  it('is still sound with a byte order mark, CRLF and blank lines', async () => {
    expect(
      (await importInto(server.profile(), `\ufeff${file.replaceAll('\n', '\r\n\r\n')}`)).messages,
    ).toBeGreaterThan(0);
  });
});

describe("the receiving namespace's settings", () => {
  const set = (settings: object) =>
    call('PATCH', `${server.url}/v1/namespaces/default/settings`, settings);

  it('bind an import: consent, quota and policy', async () => {
    const source = server.profile();
    await source.ingest([
      'My email address is Zed.Quux@example.org.',
      assistant('Noted.'),
      'Always answer me in French.',
    ]);
    const personal = await exportOf(source);
    const target = server.profile();

    await set({ consent: 'required' });
    expect((await send(target, personal)).status).toBe(403);
    await set({ consent: 'assumed', limits: { maxMessages: 1 } });
    expect((await send(target, personal)).status).toBe(429);
    await set({ limits: { maxMessages: null }, policy: { email: 'refuse' } });
    expect(await send(target, personal)).toMatchObject({
      status: 422,
      body: { detail: expect.stringMatching(/^Line \d+.*email/) },
    });
    expect((await target.ok('GET', '')).id).toBeNull();

    await set({ policy: { email: 'redact', quarantineHumanInstructions: true } });
    await importInto(target, personal);
    expect(await exportOf(target)).not.toMatch(/quux/i);
    expect(await contents(target, 'status=quarantined')).toEqual([
      expect.stringContaining('French'),
    ]);
    await target.ok('PUT', 'consent', { granted: false });
    expect((await send(target, file)).status).toBe(403);
  });
});
