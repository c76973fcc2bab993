import { describe, expect, it } from 'vitest';
import { annotateDates, parseMoment, withResolvedDates } from './index.js';

const WEDNESDAY = parseMoment('2021-03-10T12:00:00Z');

describe('rewriting relative dates', () => {
  it.each([
    ['I left yesterday.', 'I left on 9 March 2021.'],
    ['Last month I left', 'In February 2021 I left'],
    ['I ran last week', 'I ran in the week before 10 March 2021'],
    ['I swim since last year', 'I swim since 2020'],
    ['On Friday I sailed', 'On 5 March 2021 I sailed'],
    ['We moved in yesterday', 'We moved in on 9 March 2021'],
    ['She came over last night', 'She came over on 9 March 2021'],
    ['I hiked over the weekend', 'I hiked over the weekend of 6 March 2021'],
    ['Yesterday was calm', '9 March 2021 was calm'],
    ["I missed yesterday's class", "I missed 9 March 2021's class"],
    ['I quit early last year', 'I quit in early 2020'],
    ['I quit earlier this year', 'I quit in 2021'],
    ['I quit two weeks ago', 'I quit two weeks before 10 March 2021'],
    ['I quit a few years ago', 'I quit around 2018'],
    ['I sailed last summer', 'I sailed in the summer of 2020'],
    ['I quit in May 2019', 'I quit in May 2019'],
  ])('turns "%s" into "%s", once and for all', (text, rewritten) => {
    expect(withResolvedDates(text, WEDNESDAY)).toBe(rewritten);
    expect(withResolvedDates(rewritten, parseMoment('2030-01-01T00:00:00Z'))).toBe(rewritten);
  });

  it('annotates only what depends on the day it was said', () => {
    expect(annotateDates("Yesterday's talk, as in May 2019, ends next month", WEDNESDAY)).toBe(
      "Yesterday's [2021-03-09] talk, as in May 2019, ends next month [2021-04]",
    );
  });
});
