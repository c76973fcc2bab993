import { beforeAll, describe, expect, it } from 'vitest';
import { ConversationRejected } from '#contracts';
import { kafkaPrograms } from '#local-cluster';
import {
  assistant,
  call,
  chatSettings,
  embeddingSettings,
  gate,
  run,
  type Server,
  startModel,
  startServer,
  user,
} from '../support/harness.js';
import {
  administer,
  binary,
  brokers,
  conversationEvent,
  kafkaSettings,
  produce,
  recordsOf,
  structured,
} from '../support/kafka.js';

const kafka = kafkaSettings();
const [TOPIC, REJECTED, CHAT, BOUND, MISSING] = [
  'conversations',
  'conversations.rejected',
  'chat',
  'bound',
  'missing',
].map((name) => `${kafka.ANNALS_TOPIC_PREFIX}.${name}`);
let server: Server;

const mapping = {
  only: { '/value/kind': ['posted', 'edited'] },
  profile: '/value/customer/number',
  sessionId: '/key',
  id: '/value/post~1id',
  role: '/value/from',
  roles: { customer: 'user', bot: 'assistant' },
  content: '/value/body',
  timestamp: '/value/at',
  metadata: { app: '/headers/app', via: { value: 'chat' }, absent: '/value/constructor' },
};

beforeAll(async () => {
  await administer((admin) =>
    admin.createTopics({ topics: [{ topic: CHAT! }, { topic: BOUND! }], waitForLeaders: false }),
  );
  server = await startServer({
    ...kafka,
    ...embeddingSettings(await startModel()),
    ANNALS_MAX_MESSAGE_BYTES: '200000',
    ANNALS_INBOUND_TOPICS: JSON.stringify([
      { topic: MISSING, namespaces: ['default'] },
      { topic: CHAT, namespaces: ['default'], mapping },
      { topic: BOUND, namespaces: ['elsewhere'] },
    ]),
  });
});

const said = (name: string, session?: string) =>
  server
    .profile(name)
    .messages(session)
    .then(
      (all) => all.map(({ content }) => content),
      () => [],
    );

async function rejections(topic: string) {
  const all = (await recordsOf(REJECTED!)).map((record) => ConversationRejected.parse(record).data);
  return all.filter((each) => each.topic === topic);
}

describe('the inbound topic', () => {
  it("takes both modes, and lends a lone message the event's id and time", async () => {
    const time = '2024-03-10T00:30:00+09:00';
    const { data, ...bare } = conversationEvent('modes', [user('I play the oboe.')], { id: 'c' });
    await produce(TOPIC!, [
      structured(
        conversationEvent('modes', [user('I signed the lease today.')], { id: 'a', time }),
      ),
      binary(conversationEvent('modes', [user('I keep bees.')], { id: 'b', time, colour: 'teal' })),
      { key: 'modes', value: JSON.stringify({ ...bare, data_base64: btoa(JSON.stringify(data)) }) },
      binary(
        conversationEvent('modes', [user('Hello', { id: 'own' }), assistant('Hello')], { time }),
      ),
    ]);
    const profile = server.profile('modes');
    await expect.poll(() => profile.memories()).toHaveLength(3);
    await expect
      .poll(() => profile.messages())
      .toMatchObject([
        { id: 'a', timestamp: time },
        { id: 'b', timestamp: time },
        { id: 'c', timeAssumed: false },
        { id: 'own', timestamp: time },
        { role: 'assistant' },
      ]);
    expect(await profile.memories('type=event')).toMatchObject([
      { occurredAt: '2024-03-10', sources: [{ messageId: 'a' }] },
    ]);
  });

  it('knows a record by its source and its id, and keeps the order of the rest', async () => {
    const event = (id: string, text: string, source = '/one') =>
      structured(conversationEvent('twice', [user(text)], { id, source }));
    const turns = Array.from({ length: 60 }, (_, n) => event(`turn ${n}`, `Turn ${n}`));
    await produce(TOPIC!, [event('1', 'yes'), event('1', 'yes'), event('2', 'yes'), ...turns]);
    await produce(TOPIC!, [...turns, event('1', 'changed'), event('1', 'no', '/two')]);
    await expect
      .poll(() => said('twice'))
      .toEqual(['yes', 'yes', ...turns.map((_, n) => `Turn ${n}`), 'no']);
    const profile = server.profile('twice');
    expect((await profile.messages()).filter(({ revised }) => revised)).toEqual([]);
    expect(await profile.events('ingestion.accepted')).toHaveLength(63);
  });

  it.each(['gzip', 'snappy', 'lz4', 'zstd'])(
    "reads %s batches from Kafka's own producer",
    async (codec) => {
      // Long enough to fill several blocks of each codec.
      const texts = [0, 1, 2].map((n) => `${n} ${'0123456789'.repeat(5000)}`);
      const input = texts
        .map(
          (text) =>
            `${codec}\t${JSON.stringify(conversationEvent(codec, [{ role: 'system', content: text }]))}\n`,
        )
        .join('');
      const { java, classpath } = await kafkaPrograms();
      const args = `--bootstrap-server ${brokers().join()} --topic ${TOPIC} --compression-codec ${codec} --batch-size 900000 --reader-property parse.key=true`;
      const main = [
        '-XX:TieredStopAtLevel=1',
        '-cp',
        classpath,
        'org.apache.kafka.tools.ConsoleProducer',
      ];
      expect(await run(java, [...main, ...args.split(' ')], {}, { input })).toMatchObject({
        code: 0,
      });
      await expect.poll(() => said(codec)).toEqual(texts);
    },
  );

  it('sets each bad record aside with its position and reason, quoting nothing, and goes on', async () => {
    const event = (more = {}, data = {}) =>
      conversationEvent('bad', [user('Quillwort')], more, data);
    const bad = [
      [{ value: null }, /no value/],
      [{ value: 'Quillwort {' }, /not valid JSON/],
      [{ value: Buffer.of(0x22, 0xff, 0x22) }, /UTF-8/],
      [{ value: '['.repeat(100_000) }, /ANNALS_MAX_JSON_DEPTH/],
      [{ value: '["Quillwort"]' }, /not one CloudEvent/],
      [{ value: 'Quillwort', headers: { 'content-type': 'application/avro' } }, /content-type/],
      [structured(event({ type: 'Quillwort' })), /^type:/],
      [structured(event({ specversion: '0.3' })), /^specversion:/],
      [structured(event({ id: undefined })), /^id:/],
      [structured(event({ id: 'x'.repeat(300) })), /^id:.*ANNALS_MAX_NAME_CHARACTERS/],
      [binary(event({ time: 'Quillwort' })), /^time:/],
      [binary(event({}, { profile: 'a\0' })), /^data.profile:/],
      [binary(event({}, { namespace: 'Quillwort' })), /^namespace: does not exist/],
      [binary(event({}, { sesionId: 's' })), /^data.sesionId: is not known/],
      [
        binary(event({}, { messages: [{ role: 'Quillwort', content: 'Hi' }] })),
        /^messages\[0\].role/,
      ],
      [binary(event({}, { messages: [user('x'.repeat(200_001))] })), /ANNALS_MAX_MESSAGE_BYTES/],
    ] as const;
    const good = (text: string) => structured(conversationEvent('bad', [user(text)]));
    const records = [good('before'), ...bad.map(([record]) => record), good('after')];
    const first = await produce(
      TOPIC!,
      records.map((record) => ({ ...record, partition: 0 })),
    );

    await expect.poll(() => said('bad')).toEqual(['before', 'after']);
    await expect.poll(() => rejections(TOPIC!)).toHaveLength(bad.length);
    const rejected = (await rejections(TOPIC!)).sort((a, b) => Number(a.offset) - Number(b.offset));
    expect(rejected).toMatchObject(
      bad.map(([, reason], n) => ({
        partition: 0,
        offset: String(first + 1 + n),
        reason: expect.stringMatching(reason),
      })),
    );
    expect(JSON.stringify(rejected) + server.output).not.toContain('Quillwort');
  });
});

describe("a platform's own topic", () => {
  it('goes in through its mapping, edits included, while another topic is missing', async () => {
    const post = (value: object) => ({
      key: 'ticket 7',
      headers: { App: 'shop' },
      value: JSON.stringify({
        kind: 'posted',
        customer: { number: 41 },
        from: 'customer',
        at: 1710000000,
        ...value,
      }),
    });
    await produce(CHAT!, [
      post({ 'post/id': 1, body: 'I live in Turn.' }),
      post({ kind: 'typing' }),
      post({ body: undefined }),
      post({ 'post/id': 1, kind: 'edited', body: 'I live in Turin.' }),
      post({ from: 'bot', body: 'Noted.' }),
    ]);
    const metadata = { app: 'shop', via: 'chat' };
    await expect
      .poll(() => server.profile('41').messages('ticket 7'))
      .toMatchObject([
        {
          id: '1',
          role: 'user',
          revised: true,
          timestamp: expect.stringMatching(/^2024-03-09T16:00/),
          metadata,
        },
        { id: '1', content: 'I live in Turin.', revised: false },
        { role: 'assistant', content: 'Noted.' },
      ]);
    await expect
      .poll(() => rejections(CHAT!))
      .toMatchObject([{ offset: '2', reason: expect.stringContaining('messages') }]);
  });

  it('writes only the namespaces that it is bound to', async () => {
    await produce(BOUND!, [structured(conversationEvent('bound', [user('Hello')]))]);
    await expect
      .poll(() => rejections(BOUND!))
      .toMatchObject([{ reason: expect.stringContaining('may write') }]);
    expect(await said('bound')).toEqual([]);
  });
});

it('leaves records in Kafka while the stages are behind, and still accepts by HTTP', async () => {
  const held = gate();
  const model = await startModel(({ prompt }) => (prompt === 'extract' ? held.opened : undefined));
  const own = kafkaSettings();
  const busy = await startServer({
    ...own,
    ...chatSettings(model),
    ...embeddingSettings(model),
    ANNALS_INBOUND_BACKLOG: '1',
  });
  const topic = `${own.ANNALS_TOPIC_PREFIX}.conversations`;
  const send = (text: string) =>
    produce(topic, [structured(conversationEvent('p', [user(text)], {}, { gather: false }))]);
  const profile = busy.profile('p');
  await send('I play the oboe.');
  await expect.poll(() => profile.messages()).toHaveLength(1);
  await profile.ingest(['I keep bees.'], { wait: false });
  await send('I live in Turin.');
  await expect
    .poll(async () => (await call('GET', `${busy.url}/metrics`)).body)
    .toContain(`annals_consumer_lag_records{topic="${topic}"} 1`);
  expect(await profile.messages()).toHaveLength(2);
  held.open();
  await profile.ingest(['I keep bees.']);
  await expect.poll(() => profile.messages()).toHaveLength(3);
});

it("binds records by their namespace's consent, quota and policy", async () => {
  const namespace = `${server.url}/v1/namespaces/strict`;
  await call('POST', `${server.url}/v1/namespaces`, { name: 'strict' });
  await call('PATCH', `${namespace}/settings`, {
    consent: 'required',
    limits: { maxMessages: 2 },
    policy: { email: 'refuse' },
  });
  await call('PUT', `${namespace}/profiles/willing/consent`, { granted: true });
  const record = (profile: string, text: string) => ({
    ...structured(conversationEvent(profile, [user(text)], {}, { namespace: 'strict' })),
    partition: 1,
  });
  const first = await produce(TOPIC!, [
    record('silent', 'Hello'),
    ...[
      'Write to ines@example.org',
      `My card is ${'4242 '.repeat(4).trim()}`,
      'Second',
      'Third',
    ].map((text) => record('willing', text)),
  ]);
  const reasons = async () =>
    Object.fromEntries(
      (await rejections(TOPIC!))
        .filter(({ partition }) => partition === 1)
        .map(({ offset, reason }) => [Number(offset) - first, reason]),
    );
  await expect.poll(reasons).toEqual({
    0: expect.stringContaining('consent'),
    1: expect.stringContaining('email'),
    4: expect.stringContaining('maxMessages'),
  });
  expect(
    (await call('GET', `${namespace}/profiles/willing/sessions/default/messages`)).body.items,
  ).toMatchObject([{ content: expect.stringMatching(/^My card is \D+$/) }, { content: 'Second' }]);
});
