import { expect, it } from 'vitest';
import { type Fact, lifeOf } from './life.js';
import { gives, score } from './score.js';

it('a year has the messages asked for, and each saying of a fact is in the message that it names', () => {
  const life = lifeOf(2000, 1, 'first');
  const messages = new Map(life.days.flat().map(({ id, content }) => [id, content]));
  expect(messages.size).toBe(2000);
  const sayings = life.facts.flatMap((fact) => fact.sayings);
  expect(sayings.filter(({ messageId, value }) => !gives(messages.get(messageId)!, value))).toEqual(
    [],
  );
  expect(lifeOf(2000, 1, 'first')).toEqual(life);
});

it('an old value counts as served unless it is marked outdated or comes with the new one', () => {
  const sayings = [
    { day: 1, value: 'Turin', messageId: 'a' },
    { day: 5, value: 'Basel', messageId: 'b' },
  ];
  const fact: Fact = { topic: 'home', question: '', sayings };
  const result = (content: string, messageId: string, outdated = false) => {
    return { content, outdated, sources: [{ sessionId: '', messageId, quote: '' }] };
  };
  const [old, now] = [result('I live in Turin', 'a'), result('From Turin to Basel', 'b')];
  expect(score(fact, 9, [old, now])).toMatchObject({
    isRecalled: true,
    stale: [old.content],
    isMisled: true,
  });
  expect(score(fact, 9, [{ ...old, outdated: true }, now])).toMatchObject({
    stale: [],
    isMisled: false,
  });
  expect(score(fact, 3, [old])).toMatchObject({ isRecalled: true, stale: [] });
  expect(score(fact, 9, [result('Ann lives in Basel', 'z')])).toMatchObject({ isRecalled: false });
});
