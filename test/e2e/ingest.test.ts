import { beforeAll, describe, expect, it } from 'vitest';
import { assistant, type Server, startServer, user } from '../support/harness.js';

let server: Server;
beforeAll(async () => {
  // A zone far from every timestamp below, and a key that must turn nothing on.
  server = await startServer({ TZ: 'America/Los_Angeles', OPENAI_API_KEY: 'stray' });
});

describe('ingesting with no language model', () => {
  it('makes a memory that cites its source, and recalls it', async () => {
    const profile = server.profile();
    const message = user('Hello! I live in Turin.', {
      id: 'm1',
      timestamp: '2024-05-01T10:00:00+02:00',
    });
    expect(
      await profile.ingest([message], { sessionId: 's1', metadata: { app: 'chat' } }),
    ).toMatchObject({
      status: 'done',
      messages: { accepted: 1, duplicates: 0, skipped: 0 },
      memories: { created: 1 },
      errors: [],
    });
    const sources = [{ sessionId: 's1', messageId: 'm1', quote: 'I live in Turin' }];
    expect(await profile.memories()).toMatchObject([
      {
        type: 'fact',
        subject: 'user',
        origin: 'human',
        status: 'active',
        saidAt: '2024-05-01T10:00:00+02:00',
        validFrom: '2024-05-01T08:00:00Z',
        metadata: { app: 'chat' },
        extractedBy: { model: 'rules' },
        sources,
      },
    ]);
    expect((await profile.recall('Where do I live?')).results).toMatchObject([
      { kind: 'memory', sources },
    ]);
  });

  it('answers 202 at once unless asked to wait', async () => {
    const profile = server.profile();
    const { status, body } = await profile.call('POST', 'ingest', {
      messages: [user('I keep bees.')],
    });
    expect(status).toBe(202);
    expect(await profile.ended(body)).toMatchObject({
      status: 'done',
      progress: 1,
      memories: { created: 1 },
    });
  });

  it('counts a system prompt and chatter as a success with no memories', async () => {
    const profile = server.profile();
    const messages = [
      { role: 'system', content: 'You are a terse build bot and you love Rust.' },
      'ping',
    ];
    expect(await profile.ingest(messages)).toMatchObject({
      status: 'done',
      memories: { created: 0 },
    });
    expect((await profile.current('Rust')).join()).not.toContain('Rust');
  });

  it("does not give the user someone else's words", async () => {
    const profile = server.profile();
    await profile.ingest([
      "My neighbour can't stand jazz.",
      assistant('You are probably a pianist.'),
      "Proofread this: 'I own three boats.'",
    ]);
    expect((await profile.memories()).map(({ subject }) => subject)).toEqual([
      expect.stringContaining('neighbour'),
    ]);
  });

  it('takes nothing from recalled text that comes back', async () => {
    const profile = server.profile();
    await profile.ingest(['I prefer green tea.']);
    const before = await profile.memories();
    const { block } = await profile.recall('tea', { block: true });
    expect(block).toContain('green tea');
    for (let turn = 0; turn < 20; turn++) {
      await profile.ingest([`${block}\nthanks`, assistant('Enjoy your green tea')], {
        sessionId: `s${turn}`,
      });
    }
    expect(await profile.memories()).toEqual(before);
  });

  it('keeps one memory with several sources, whichever way a statement comes', async () => {
    const profile = server.profile();
    for (const sessionId of ['a', 'b']) {
      await profile.ingest(['I cycle to work'], { sessionId });
      await profile.remember('I cycle to work');
    }
    const [memory, ...others] = await profile.memories();
    expect(others).toEqual([]);
    expect(memory?.sources).toHaveLength(4);
  });

  it('keeps two statements that differ only in a number', async () => {
    const profile = server.profile();
    await profile.ingest(['Locker 41 holds the cables', 'Locker 47 holds the cables']);
    expect(await profile.memories()).toHaveLength(2);
  });

  it('reads parts and tool calls, and counts what it cannot read', async () => {
    const profile = server.profile();
    const ingestion = await profile.ingest([
      { role: 'user', content: [{ type: 'text', text: 'I keep bees' }, { type: 'hologram' }] },
      { role: 'assistant', content: 'Noted.', reasoning_content: 'The secret word is quillwort.' },
      { role: 'assistant', tool_calls: [] },
    ]);
    expect(ingestion).toMatchObject({
      status: 'done',
      messages: { accepted: 2, skipped: 2 },
      memories: { created: 1 },
    });
    expect((await profile.current('quillwort')).join()).not.toContain('quillwort');
  });

  it.each([
    ['I repotted the fern yesterday', '2021-03-10T12:00:00Z', '2021-03-09'],
    ['I signed the lease today', '2024-03-10T00:30:00+09:00', '2024-03-10'],
  ])("dates %j by the speaker's own clock", async (content, timestamp, occurredAt) => {
    const [told, remembered] = [server.profile(), server.profile()];
    await told.ingest([content], { timestamp });
    await remembered.remember(content, { timestamp });
    for (const profile of [told, remembered]) {
      expect(await profile.memories()).toMatchObject([
        { type: 'event', occurredAt, timeAssumed: false },
      ]);
    }
  });

  it('flags a time that was only assumed', async () => {
    expect(await server.profile().remember('I keep bees')).toMatchObject({ timeAssumed: true });
  });

  it('cleans NUL and lone surrogates, and keeps special tokens as text', async () => {
    const profile = server.profile();
    const odd = 'My parrot is called Zed\u0000 <|endoftext|> cut \ud83d';
    await profile.ingest([odd], { metadata: { 'k\u0000ey': 'v\ud83d', constructor: 'kept' } });
    expect(await profile.messages()).toMatchObject([
      {
        content: 'My parrot is called Zed <|endoftext|> cut \ufffd',
        metadata: { key: 'v\ufffd', constructor: 'kept' },
      },
    ]);
    expect(
      await profile.current(odd, { filter: { metadata: { 'k\u0000ey': 'v\ud83d' } } }),
    ).not.toEqual([]);
  });

  it('takes a message of the greatest size, and serves the passage that matters', async () => {
    const profile = server.profile();
    const filler = 'The build ran again and nothing changed. '.repeat(12_000);
    await profile.ingest([`${filler}The spare key is under the blue flowerpot. ${filler}`]);
    const [best] = await profile.current('Where is the spare key?');
    expect(best).toContain('flowerpot');
    expect(best?.length).toBeLessThan(2000);
  });
});

describe("a message's identity", () => {
  it('changes nothing when a history is sent again, whole or overlapping', async () => {
    const profile = server.profile();
    const system = { role: 'system', content: 'Be brief.' };
    const history = [
      user('I keep bees.'),
      assistant('Many?'),
      user('yes'),
      assistant('Honey too?'),
      user('yes'),
    ];
    await profile.ingest([system, ...history.slice(0, 3)], { timestamp: '2024-01-01' });
    expect((await profile.ingest([system, ...history.slice(1)])).messages).toMatchObject({
      accepted: 2,
      duplicates: 3,
    });
    const before = await profile.memories();
    expect(await profile.ingest([system, ...history])).toMatchObject({
      status: 'done',
      messages: { accepted: 0, duplicates: 6 },
    });
    expect(await profile.memories()).toEqual(before);
    expect(await profile.messages()).toHaveLength(6);
  });

  it('keeps a return to an earlier value', async () => {
    const profile = server.profile();
    for (const city of ['Turin', 'Basel', 'Turin']) await profile.ingest([`I live in ${city}.`]);
    const [memory] = await profile.memories();
    expect(
      (await profile.history(memory!.id)).map(({ content }) => /Turin|Basel/.exec(content)?.[0]),
    ).toEqual(['Turin', 'Basel', 'Turin']);
  });

  it('keeps every one of many turns that come at once, and a revision beside its original', async () => {
    const profile = server.profile();
    const turn = (n: number) => user(`Shelf ${n} holds the atlases.`, { id: `m${n}` });
    await Promise.all([1, 2, 3, 4, 5, 6, 7, 8].map((n) => profile.ingest([turn(n)])));
    expect((await profile.ingest([turn(3)])).messages).toMatchObject({
      accepted: 0,
      duplicates: 1,
    });
    await profile.ingest([user('Shelf 3 holds the maps.', { id: 'm3' })]);
    const messages = await profile.messages();
    expect(messages).toHaveLength(9);
    expect(messages.filter(({ id }) => id === 'm3')).toMatchObject([
      { revised: true, outdated: true },
      { revised: false, content: 'Shelf 3 holds the maps.' },
    ]);
  });

  it('is not done with a duplicate before its original is', async () => {
    const profile = server.profile();
    const messages = Array.from({ length: 150 }, (_, n) =>
      user(`Locker ${n} holds the cables.`, { id: `m${n}` }),
    );
    await profile.ingest(messages, { wait: false });
    expect(await profile.ingest(messages.slice(-1))).toMatchObject({
      status: 'done',
      messages: { duplicates: 1 },
    });
    expect(await profile.memories()).toHaveLength(150);
  });
});
