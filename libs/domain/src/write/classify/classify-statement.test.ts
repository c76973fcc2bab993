import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Classification } from '#contracts';
import {
  currentAfter,
  extracted,
  memoriesOf,
  remembered,
  turnsOf,
} from '../extract/conversation.fixtures.js';
import {
  classifyStatement,
  normaliseSubject,
  normaliseTopicKey,
  normaliseValue,
  occurredAtOf,
} from './index.js';

const [TURN] = turnsOf({ text: '', origin: 'remembered' });
const classify = (text: string, given = {}) => classifyStatement(text, { ...TURN!, text }, given);

describe('repeats', () => {
  it.each([
    ['I cycle to work', 'The user cycles to work', 'I commute by bike'],
    ['I prefer green tea', 'The user prefers green tea.', 'Prefers green tea'],
    ['I row on Sundays', 'User rows on Sundays', 'Rows on Sundays'],
    ['I have two cats', 'The user has 2 cats', 'I own two cats'],
    ['Our on-call lead is Priya', "The user's on-call lead is Priya", 'Priya is the on-call lead'],
    ["I don't eat pork", 'The user does not eat pork'],
    ['I repotted the fern yesterday', 'The user repotted the fern on 9 March 2021'],
    ['Always answer in French', 'The assistant should always reply in French'],
    ['我每天早上喝乌龙茶', '我每天早上喝乌龙茶。'],
  ])('makes one memory of "%s" by every entry point and in every person', (said, ...others) => {
    const statements = [...extracted(turnsOf(said, said)), ...remembered(turnsOf(said, ...others))];
    expect(memoriesOf(statements).map(({ sources }) => sources.length)).toEqual([
      3 + others.length,
    ]);
  });

  it.each([
    ['Locker 41 holds the cables', 'Locker 47 holds the cables'],
    ['I ran 5 km', 'I ran 8 km'],
    ['I know Daniel', 'I know Danielle'],
    ['I repotted the fern yesterday', 'I repotted the fern today'],
    ['I signed the lease', 'I did not sign the lease'],
    ['I flew from Oslo to Rome', 'I flew to Oslo from Rome'],
    ['Alert if x > 5', 'Alert if x < 5'],
    ['我有2只猫', '我有3只猫'],
    [`${'word '.repeat(200)}one`, `${'word '.repeat(200)}two`],
  ])('keeps apart two statements that differ in a detail (%#)', (first, second) => {
    expect(
      memoriesOf(remembered(turnsOf(first, second))).map(({ supersededBy }) => supersededBy),
    ).toEqual([null, null]);
  });
});

describe('updates', () => {
  it.each([
    ['I speak Polish', 'I speak Dutch'],
    ['I am a nurse', 'The title is Dune'],
    ['My name is Ana', 'Kestrel is our codename'],
    ['I work at the mill', "I run the mill's newsletter"],
    ['I live in Turin', 'I moved to Basel as a child'],
    ['The rate limit is 100 for free users', 'The rate limit is 900 for paid users'],
    ['I go to bed at 11', 'On Saturdays I go to bed at 1'],
  ])('keeps "%s" beside "%s"', (first, second) => {
    expect(currentAfter(first, second)).toHaveLength(2);
  });

  it('closes a taste and keeps its opposite', () => {
    expect(currentAfter('I enjoy running', "I can't stand running now")).toEqual([
      'The user cannot stand running now.',
    ]);
  });

  it('tells a change from a mistake', () => {
    const memories = memoriesOf(
      extracted(turnsOf('My desk is on floor 2', 'They moved me to 5', 'Sorry, I meant 6')),
    );
    expect(memories.map(({ sources, reason }) => [sources[0].candidate.content, reason])).toEqual([
      ["The user's desk is on floor 2.", 'changed'],
      ["The user's desk is on floor 5.", 'corrected'],
      ["The user's desk is on floor 6.", null],
    ]);
  });

  it("does not take a team's move to a product for a new home", () => {
    const homeAfter = (move: string) => currentAfter('I live in Turin.', move).join();
    expect(homeAfter('We moved to Kubernetes.')).toContain('Turin');
    expect(homeAfter('We moved to Zorblax last month.')).toContain('Turin');
    expect(homeAfter('We moved to Lisbon.')).not.toContain('Turin');
  });

  it('ends only the employer that was left', () => {
    expect(currentAfter('I work at Norvik', 'I joined Halden. I left Norvik.')).toEqual([
      'The user joined Halden.',
      'The user left Norvik.',
    ]);
  });

  it('finds what a brief ending refers to earlier in the session', () => {
    expect(currentAfter('I drive a Honda Civic', 'I sold the Civic')).toEqual([
      'The user sold the Civic.',
    ]);
  });

  it('lets any named speaker change a shared setting, but not the home of another', () => {
    const ana = { speaker: 'Ana', text: 'I live in Turin. The request timeout is 30 seconds.' };
    const ben = { speaker: 'Ben', text: 'I live in Basel. The request timeout is now 60 seconds.' };
    expect(currentAfter(ana, ben).toSorted()).toEqual([
      'Ana lives in Turin.',
      'Ben lives in Basel.',
      'The request timeout is now 60 seconds.',
    ]);
  });
});

describe('a classification', () => {
  it('places a keyed fact, and says what it answers', () => {
    expect(classify('Ana moved to Turin in 2019')).toMatchObject({
      type: 'fact',
      subject: 'Ana',
      topicKey: 'residence',
      value: 'turin',
      exclusive: true,
      heldFrom: Date.parse('2019-01-01T00:00:00Z'),
      entities: ['Ana', 'Turin'],
      questions: ['Where does Ana live?', 'Which city is Ana based in?', 'Where did Ana move to?'],
    });
  });

  it('takes the given type, and the given subject when the text names no one', () => {
    expect(classify('She lives in Turin', { subject: 'Ana' })).toMatchObject({
      subject: 'Ana',
      topicKey: 'residence',
    });
    expect(classify('green tea', { subject: 'The user', type: 'task' })).toMatchObject({
      subject: 'user',
      type: 'task',
    });
  });

  it('lets text with two topics displace nothing', () => {
    expect(classify('I live in Turin and my sister lives in Cork')).toMatchObject({
      topicKey: 'note',
      exclusive: false,
    });
  });

  it('exists for any text', () => {
    fc.assert(
      fc.property(fc.oneof(fc.string(), fc.string({ unit: 'binary' }), fc.lorem()), (text) => {
        expect(Classification.parse(classify(text)).topicKey).not.toBe('');
      }),
      { seed: 7, numRuns: 300, examples: [['a'.repeat(2 ** 20)], ['constructor']] },
    );
  });
});

describe('normal forms', () => {
  it('gives the speaker one name, and leaves other names as written', () => {
    expect(['The user', 'User', 'I', ' Ana  Ruiz ', 'my sister'].map(normaliseSubject)).toEqual([
      'user',
      'user',
      'user',
      'Ana Ruiz',
      "user's sister",
    ]);
  });

  it('ignores case, articles and how a number is written', () => {
    expect(normaliseValue('The Twenty-One Steps.')).toBe(normaliseValue('21 steps'));
    expect(normaliseTopicKey(' Favourite  Colour ')).toBe('favourite_colour');
  });

  it('dates a statement as exactly as its words do', () => {
    expect(['I sailed last month', 'I sail'].map((text) => occurredAtOf(text, TURN!.said))).toEqual(
      ['2021-02', null],
    );
  });
});
