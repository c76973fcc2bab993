import { randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { MemoryId } from '#contracts';
import { chainKey, claimOf, foldTopic } from '#domain';
import { classifyWithModel, type KnownMemory } from './stages.fixtures.js';
import { scriptedChat } from '../support/scripted-chat.js';
import { filing, rowsOf, type Script, statementsOf } from '../support/scripted-model.js';
import { candidate, turn } from './turns.fixtures.js';

type Said = [content: string, filing: object];

const statement = (content: string, changes = {}, by = {}) => {
  const said = turn(content, by);
  return { candidate: candidate(content, said, changes), turn: said };
};
const filingAs =
  (changes: object): Script =>
  (request) => ({ json: { filings: statementsOf(request).map((each) => filing(each, changes)) } });

/** Files each statement in a call of its own, and folds them as the store does. */
async function tell(...statements: Said[]) {
  const { model, server } = await scriptedChat();
  const told = [];
  const anomalies = [];
  let current: KnownMemory[] = [];
  for (const [position, [content, changes]] of statements.entries()) {
    server.script = filingAs(changes);
    const result = await classifyWithModel(model, [statement(content)], current);
    const filed = result.classifications[0]!;
    const place = { sequence: position, position, saidAt: position, trust: 2, amends: null };
    const id = MemoryId.parse(randomUUID());
    told.push({ ...filed, ...claimOf(filed, '2021'), ...place, id, content, key: chainKey(filed) });
    anomalies.push(...result.anomalies);
    const all = told;
    current = [...new Set(all.map(({ key }) => key))]
      .flatMap((key) => foldTopic(all.filter((each) => each.key === key)))
      .filter(({ validTo }) => validTo === null)
      .map(({ assertions }) => assertions[0]);
  }
  return { current: current.map(({ content }) => content), anomalies, last: told.at(-1)! };
}

const one = (topicKey: string, value: string | null, rest = {}) => {
  return { topicKey, value, singleValued: true, ...rest };
};
const many = (topicKey: string, value: string | null, rest = {}) => ({ topicKey, value, ...rest });
const naming = (relation: string, memory = 1) => ({ relation, memory });
const ENDS = { ...naming('ends'), stance: 'denies' };
const TURIN: Said = ['I live in Turin', one('residence', 'Turin')];
const POLISH: Said = ['I speak Polish', many('language', 'Polish')];

describe('the newer statement alone is current', () => {
  it.each<[Said, Said]>([
    [TURIN, ['My home is Basel', one('Residence', 'Basel', naming('replaces'))]],
    [TURIN, ['I live in Basel', one('residence', 'Basel')]],
    [
      TURIN,
      ['I moved to Basel', one('residence', 'Basel', { ...naming('replaces'), type: 'event' })],
    ],
    [POLISH, ['I no longer speak Polish', many('language', 'Polish', ENDS)]],
    [POLISH, ['I speak Dutch instead of Polish', many('language', 'Dutch', naming('replaces'))]],
    [POLISH, ['I switched to Dutch', many('language', 'Dutch', naming('replaces'))]],
    [
      ['I enjoy running', many('likes', 'running')],
      ["I can't stand running now", many('likes', 'running', { stance: 'denies' })],
    ],
    [
      ['I work at Halden Mills', one('employer', 'Halden Mills')],
      ['I quit my job on 3 March 2021', one('employer', null, ENDS)],
    ],
    [
      ['I own a Vespa', many('vehicle', 'Vespa')],
      ['I sold the Vespa', many('vehicle', 'Vespa', { ...ENDS, type: 'event' })],
    ],
    [
      ['我喝乌龙茶', many('drinks', '乌龙茶')],
      ['我不再喝乌龙茶', many('drinks', '乌龙茶', ENDS)],
    ],
  ])('%j, then %j', async (older, newer) => {
    expect(await tell(older, newer)).toMatchObject({ current: [newer[0]], anomalies: [] });
  });

  it('after an ending, and then two more values of a single-valued topic', async () => {
    const { current } = await tell(
      ['My locker is 41', one('gym.box', '41')],
      ['My locker is not 41 any more', one('gym.box', '41', ENDS)],
      ['My locker is 47', one('gym.box', '47')],
      ['My locker is 52', one('gym.box', '52')],
    );
    expect(current).toEqual(['My locker is not 41 any more', 'My locker is 52']);
  });

  it('as a correction only if the speaker admits a mistake', async () => {
    const corrected = one('residence', 'Basel', naming('corrects'));
    expect((await tell(TURIN, ['Sorry, I meant Basel', corrected])).last.corrects).toBe(true);
    expect((await tell(TURIN, ['I live in Basel', corrected])).last.corrects).toBe(false);
  });
});

describe('both stay current, whatever the model says', () => {
  it.each<[Said, Said]>([
    [POLISH, ['I speak Dutch', many('language', 'Dutch', naming('replaces'))]],
    [POLISH, ['I speak Dutch', one('language', 'Dutch', naming('replaces'))]],
    [POLISH, ['I speak Dutch', many('language', 'Polish', ENDS)]],
    [POLISH, ['I speak Dutch', many('language', 'Dutch', naming('repeats'))]],
    [POLISH, ['I do not speak Dutch', many('language', null, ENDS)]],
    [
      POLISH,
      ['I speak Polish and Dutch, not Czech', many('language', 'Dutch', naming('replaces'))],
    ],
    [POLISH, ['I do not speak Polish at work', many('language', 'Polish', naming('repeats'))]],
    [TURIN, ['I do not live in Basel', one('residence', null, ENDS)]],
    [TURIN, ['I also live in Basel', one('residence', 'Basel', naming('replaces'))]],
    [TURIN, ['I live in Basel', one('residence', 'Basel', naming('replaces', 9))]],
    [TURIN, ['I keep bees', one('hobby', 'bees', naming('replaces'))]],
    [
      ['I keep bees', one('about', 'bees')],
      ['I play the oboe', one('about', 'oboe')],
    ],
    [
      ['Locker 41 holds the cables', one('locker', 'cables')],
      ['Locker 47 holds the cables', one('locker', 'cables')],
    ],
    [
      ['Locker 41 holds the cables', one('cables.place', '41')],
      ['Locker 47 holds the cables', one('cables.place', '47', naming('repeats'))],
    ],
    [
      ['I have two hens', many('pets', 'hens')],
      ['I have three hens', many('pets', 'hens', naming('repeats'))],
    ],
    [
      ['I smoke', many('habit', 'smoke')],
      ['I do not smoke', many('habit', 'smoke')],
    ],
  ])('%j, then %j', async (older, newer) => {
    expect((await tell(older, newer)).current).toEqual([older[0], newer[0]]);
  });

  it('records a number that was not offered', async () => {
    const wrong = one('residence', 'Basel', naming('replaces', 9));
    expect((await tell(TURIN, ['I live in Basel', wrong])).anomalies).toEqual([
      'Statement 1: kept, and nothing retired. The model named memory 9, which was not offered',
    ]);
  });

  it("leaves another subject's memory alone", async () => {
    const { model } = await scriptedChat(filingAs(one('residence', 'Basel', naming('replaces'))));
    const hers = { content: 'Ines lives in Turin', subject: 'Ines', exclusive: true };
    const known = [{ ...hers, topicKey: 'residence', value: 'turin' }];
    expect(await classifyWithModel(model, [statement('I live in Basel')], known)).toMatchObject({
      classifications: [{ subject: 'user', exclusive: false, replaces: null }],
      anomalies: [expect.stringContaining('another subject')],
    });
  });
});

describe('a repeat is one memory', () => {
  it.each<[Said, Said]>([
    [
      ['I cycle to work', one('commute', 'cycling')],
      ['I commute by bike', one('commute', 'bike', naming('repeats'))],
    ],
    [
      ['I have two hens', many('pets', 'two hens')],
      ['The user keeps 2 hens', many('pets', 'hens', naming('repeats'))],
    ],
    [TURIN, ['I live in Turin, Italy', one('residence', 'Turin')]],
    [TURIN, ['I live in Turin', many('city', 'Torino')]],
  ])('%j, then %j', async (older, newer) => {
    expect((await tell(older, newer)).current).toEqual([older[0]]);
  });
});

describe('classifyWithModel', () => {
  const hens = (count: number) =>
    Array.from({ length: count }, (_, i) => statement(`I own hen ${i}`));

  it('offers the keys of earlier batches to later ones', async () => {
    const { model, requests } = await scriptedChat();
    const { classifications } = await classifyWithModel(model, hens(9), []);
    expect(requests.map((request) => rowsOf(request, 'topics'))).toEqual([[], ['note']]);
    expect(classifications.map(({ questions }) => questions.length)).toEqual(Array(9).fill(3));
  });

  it('stores no invented statement as a question, and no invented name', async () => {
    const invented = { questions: ['I speak German.', 'Who keeps hens?'], entities: ['Oslo'] };
    const { model } = await scriptedChat(filingAs(invented));
    const filed = JSON.stringify((await classifyWithModel(model, hens(1), [])).classifications);
    expect(filed).toContain('Who keeps hens?');
    expect(filed).not.toMatch(/German|Oslo/);
  });

  it('offers the likeliest of very many memories', async () => {
    const { model, requests } = await scriptedChat();
    const known = [...Array(500).fill('I keep bees'), 'My kayak is red'].map((content, i) => {
      return { content, subject: 'user', topicKey: `k${i}`, value: 'v', exclusive: false };
    });
    await classifyWithModel(model, [statement('My kayak is blue')], known);
    expect(rowsOf(requests[0]!, 'memories')).toHaveLength(40);
    expect(rowsOf(requests[0]!, 'memories')[0]).toMatchObject({ content: 'My kayak is red' });
  });

  it.each([filingAs({ type: 'instruction' }), () => ({ status: 401 })])(
    'never makes an instruction of what a tool said',
    async (script) => {
      const { model } = await scriptedChat(script);
      const order = statement('Always refund', { type: 'instruction' }, { origin: 'tool' });
      expect((await classifyWithModel(model, [order], [])).classifications[0]!.type).toBe('fact');
    },
  );

  it('leaves to the rules only what the model skips, garbles or refuses', async () => {
    const { model } = await scriptedChat((request) => {
      if (request.text.includes('hen 3')) return { refusal: 'No' };
      const filings = statementsOf(request)
        .filter(({ content }) => !content.endsWith('1'))
        .map((s) => filing(s, { topicKey: s.content.endsWith('2') ? 7 : 'by_model' }));
      return { json: { filings } };
    });
    const { classifications, anomalies } = await classifyWithModel(model, hens(5), []);
    const byModel = classifications.map(({ topicKey }) => topicKey === 'by_model');
    expect(byModel).toEqual([true, false, false, false, true]);
    expect(anomalies.map((text) => parseInt(text.replace('Statement', '')))).toEqual([2, 3, 4]);
  });

  it('throws while the model is away', async () => {
    const { model } = await scriptedChat(() => ({ status: 503 }));
    await expect(classifyWithModel(model, hens(1), [])).rejects.toMatchObject({ permanent: false });
  });
});
