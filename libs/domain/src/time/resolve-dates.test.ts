import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import {
  calendarDateOf,
  describeDate,
  formatInstant,
  parseMoment,
  resolveDates,
  spanOf,
} from './index.js';

const WEDNESDAY = parseMoment('2021-03-10T12:00:00Z');
const dates = (text: string, said = WEDNESDAY) => resolveDates(text, said).map(({ date }) => date);

afterEach(() => vi.unstubAllEnvs());

describe('resolving dates', () => {
  it.each([
    ['I repotted the fern yesterday', '2021-03-09'],
    ['the day before yesterday', '2021-03-08'],
    ['I fly tomorrow morning', '2021-03-11'],
    ['three days ago', '2021-03-07'],
    ['13 hours ago', '2021-03-09'],
    ['On Friday I went sailing', '2021-03-05'],
    ["I'll go on Friday", '2021-03-12'],
    ['The launch was pushed to 18 May', '2021-05-18'],
    ['We postponed the trip until January', '2022-01'],
    ['The deadline was extended until Friday', '2021-03-12'],
    ['I changed my flight to 2 March', '2021-03-02'],
    ['I moved to Leeds in May', '2020-05'],
    ['I was ill, so I am seeing the doctor on Monday', '2021-03-15'],
    ['I booked it and must pay by Thursday', '2021-03-11'],
    ['last Wednesday', '2021-03-03'],
    ['next Wednesday', '2021-03-17'],
    ['Monday last week', '2021-03-01'],
    ['We married in June', '2020-06'],
    ['We are marrying in January', '2022-01'],
    ['I have been vegan since October', '2020-10'],
    ['on the 15th of last month', '2021-02-15'],
    ['last March', '2020-03'],
    ['in April last year', '2020-04'],
    ['I paid on the 3rd of December', '2020-12-03'],
    ['It is due Jan. 5th', '2022-01-05'],
    ['Tuesday, March 3rd, 2015', '2015-03-03'],
    ['29 February 2020', '2020-02-29'],
    ['2020-05-06T10:00:00Z', '2020-05-06'],
    ['13/04/2020', '2020-04-13'],
    ['04.05.2020', '2020-05-04'],
    ['last week', '2021-03'],
    ['a few weeks ago', '2021-02'],
    ['four months ago', '2020-11'],
    ['a few years ago', '2018'],
    ['twenty-five years ago', '1996'],
    ["I'm leaving in two months", '2021-05'],
    ['In 2019 I left', '2019'],
  ])('reads "%s" as %s', (text, date) => {
    expect(dates(text)).toEqual([date]);
  });

  it.each([
    'I have lived here for 3 years',
    'for the past two years',
    'I built it in two weeks',
    'You may march in the sun for a second',
    'These 2 may fail',
    'this may hurt',
    'version 1.2.2020 on port 2020',
    'We won 3-1, then 10/12',
    'Call at 5pm, or now',
    'Say it in 2000 words',
    'I raised the limit from 1900 to 2048',
    'I usually swim on Friday',
    'on Fridays, every Monday and on Sunday mornings',
    'Bin day is Friday',
    'My birthday is on May 5',
    'my last year at school',
    'the last week of term',
    'a gift from April',
    'I read USA Today',
    'today() is in /var/today/log',
    'a spring in my step before the fall',
    '2020-04-31',
    '我昨天去了',
  ])('finds no date in "%s"', (text) => {
    expect(dates(text)).toEqual([]);
  });

  it.each([
    ['What did I do in May 2023?', '2023-05-01', '2023-05-31'],
    ['in 2022', '2022-01-01', '2022-12-31'],
    ['last summer', '2020-06-01', '2020-08-31'],
    ['last week', '2021-03-01', '2021-03-09'],
    ['last weekend', '2021-03-06', '2021-03-07'],
    ['last quarter', '2020-10-01', '2020-12-31'],
    ['in the past 10 days', '2021-02-28', '2021-03-10'],
    ['between 2018 and 2019', '2018-01-01', '2019-12-31'],
    ['between November and March 2019', '2018-11-01', '2019-03-31'],
    ['What did I buy between January and February?', '2021-01-01', '2021-02-28'],
    ['between August 11 and August 15 2020', '2020-08-11', '2020-08-15'],
    ['from 3 to 7 May 2020', '2020-05-03', '2020-05-07'],
    ['May 3-7, 2020', '2020-05-03', '2020-05-07'],
  ])('bounds "%s"', (text, ...bounds) => {
    const days = resolveDates(text, WEDNESDAY).flatMap(({ from, to }) => [from, to]);
    expect(days.map((at) => formatInstant(at).slice(0, 10))).toEqual(bounds);
  });

  it.each(['UTC', 'Pacific/Kiritimati', 'America/Los_Angeles', 'Pacific/Apia'])(
    "keeps to the speaker's calendar on a server in %s",
    (zone) => {
      vi.stubEnv('TZ', zone);
      const said = parseMoment('2024-03-10T00:30:00+09:00');
      const from = Date.parse('2024-03-09T15:00:00Z');
      expect(resolveDates('I signed today', said)).toEqual([
        {
          index: 9,
          text: 'today',
          date: '2024-03-10',
          from,
          to: from + 86_399_999,
          relative: true,
        },
      ]);
      expect(dates('I left on 1 January, not 2023-12-31', said)).toEqual([
        '2024-01-01',
        '2023-12-31',
      ]);
      expect(calendarDateOf(said)).toBe('2024-03-10');
    },
  );

  it('gives ordered, well-formed dates for any jumble of date words', () => {
    const word = fc.constantFrom(
      ...'last next in on May 31 2020 999 decades week ago Friday between and to , \ud83d'.split(
        ' ',
      ),
    );
    const property = fc.property(fc.array(word, { maxLength: 30 }), (words) => {
      const text = words.join(' ');
      for (const found of resolveDates(text, WEDNESDAY)) {
        expect(text.startsWith(found.text, found.index)).toBe(true);
        expect(found.date).toMatch(/^\d{4}(-\d\d){0,2}$/);
        expect(found.from).toBeLessThan(found.to);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('a calendar date', () => {
  it('is described at its own precision', () => {
    expect(['2021-03-09', '2021-03', '2021'].map(describeDate)).toEqual([
      '9 March 2021',
      'March 2021',
      '2021',
    ]);
  });

  it('spans its days on the given clock', () => {
    expect(spanOf('2020-02', 60)).toEqual({
      from: Date.parse('2020-02-01T00:00:00+01:00'),
      to: Date.parse('2020-02-29T23:59:59.999+01:00'),
    });
  });
});

it('reads the old and the new date of a rescheduling as two, not as a range', () => {
  expect(dates('The launch was moved from 2 April to 18 May')).toEqual([
    '2021-04-02',
    '2021-05-18',
  ]);
});
