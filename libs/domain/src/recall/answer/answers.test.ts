import { describe, expect, it } from 'vitest';
import { parseMoment } from '../../time/moment.js';
import { analyseQuery } from '../query/analyse-query.js';
import { dateFacts } from './date-facts.js';
import { excerptAnswer } from './excerpt-answer.js';
import { intervalBetween } from './interval.js';

const reference = parseMoment('2024-04-01T09:00:00Z');
const said = (content: string, time: string, occurredAt: string | null = null) => ({
  content,
  said: parseMoment(time),
  occurredAt,
});
const fern = said('I repotted the fern yesterday', '2024-02-21T10:00:00Z');
const lease = said('I signed the lease', '2024-03-10T00:30:00+09:00');
const answer = (query: string, evidence = [fern, lease]) =>
  excerptAnswer(analyseQuery(query, { speakers: [], reference }), evidence, reference);

describe('intervalBetween', () => {
  it.each([
    ['2024-02-28', '2024-03-01', '2 days'],
    ['2023-02-28', '2023-03-01', '1 day'],
    ['2024-01-31', '2024-02-28', '28 days (4 weeks)'],
    [
      '2022-01-15',
      '2023-03-15',
      '424 days (60 weeks and 4 days; 14 full months; 1 year and 2 months)',
    ],
    ['2023-11', '2024-02-10', 'about 3 months'],
    ['2019', '2024-02-10', 'about 5 years'],
  ])('counts from %s to %s as %s', (from, to, length) => {
    expect(intervalBetween(from, to)).toEqual({ direction: 1, length });
    expect(intervalBetween(to, from)).toEqual({ direction: -1, length });
  });
});

describe('dateFacts', () => {
  it("dates each item on its speaker's calendar, and gives the gaps", () => {
    expect(dateFacts([fern, lease], reference)).toEqual([
      'Today is 1 April 2024.',
      '[1] refers to 20 February 2024, 41 days (5 weeks and 6 days; 1 full month) before today.',
      '[2] was said on 10 March 2024, 22 days (3 weeks and 1 day) before today.',
      '[1] is 19 days (2 weeks and 5 days) before [2].',
    ]);
  });

  it('is no more exact than the evidence', () => {
    expect(dateFacts([said('Went sailing', '2024-03-01T00:00:00Z', '2024')], reference)).toContain(
      '[1] refers to 2024, in the same year as today.',
    );
  });
});

describe('excerptAnswer', () => {
  it('quotes and cites the evidence that bears on the question', () => {
    expect(answer('What did I sign?')).toEqual({ text: 'I signed the lease', cited: [1] });
  });

  it('gives nothing when no evidence does, or when the evidence only asks', () => {
    expect(answer('What is my blood type?')).toBeNull();
    expect(answer('What did I sign?', [])).toBeNull();
    expect(
      answer('What did I sign?', [said('What did I sign?', '2024-03-01T00:00:00Z')]),
    ).toBeNull();
  });

  it('trusts a good recall score where no word is shared', () => {
    const scored = (score: number) => [{ ...fern, score }];
    expect(answer('Which plants do I own?', scored(0.5))?.cited).toEqual([0]);
    expect(answer('Which plants do I own?', scored(0.1))).toBeNull();
  });

  it('adds the date, or the time since', () => {
    expect(answer('When did I repot the fern?')?.text).toContain('20 February 2024');
    expect(answer('How long ago did I sign the lease?')?.text).toContain('22 days');
  });

  it('counts the days between two events, and cites both', () => {
    expect(answer('How many days between signing the lease and repotting the fern?')).toEqual({
      text: expect.stringContaining('From 20 February 2024 to 10 March 2024: 19 days'),
      cited: [0, 1],
    });
  });

  it('computes no gap from one event', () => {
    expect(answer('How many days between the lease and the regatta?')?.text).toBe(lease.content);
  });
});
