import { findDates } from '../../../time/find-dates.js';
import type { DatePhrase } from '../../../time/find-dates.js';
import type { Passage } from './source.js';
import type { Word } from './words.js';

const LONGEST_REVISION = 200;
/** Leads up to a value that takes the place of one in the statement before. */
const REVISES =
  /\b(?:I meant(?: to say)?|should have said|make (?:that|it)|should (?:be|say|read)|(?:it|that)(?:['’]s| is| was)(?: actually| now)?(?: spelled| spelt| called)?|(?:it|that|me|us|been|was|got) (?:\w{2,12} ){0,2}to|sorry|oops|correction|actually|no(?:,? wait|(?=,))|my (?:mistake|bad)|not [^,]{1,40}(?=,))[,:]? /gi;

/** What a sentence such as "Sorry, I meant Tuesday" puts forward; null for any other sentence. */
function newValueIn({ text }: Passage): string | null {
  const lead = text.length > LONGEST_REVISION ? undefined : [...text.matchAll(REVISES)].at(-1);
  if (lead === undefined) return null;
  const [value = ''] = text
    .slice(lead.index + lead[0].length)
    .split(/,|(?<!\b(?:Dr|Mrs?|Ms))[.!](?:\s|$)| not | instead/);
  return value.trim().split(' ').length <= 4 ? value.replace(/^(?:on|in|at) /i, '').trim() : null;
}

/** True of "Dina" in "Sorry, I meant Dina", which is said of whatever the statement before was. */
export function isNewValue(word: Word, passage: Passage): boolean {
  return passage.quoted.has(word) && newValueIn(passage)?.includes(word.text) === true;
}

/** "Tuesday" names a day only in the sentence that it mends, whose tense says which one. */
function inPlaceOf(old: DatePhrase, earlier: Passage, revision: Passage): DatePhrase[] {
  const value = newValueIn(revision);
  if (value === null) return [];
  const at = old.index - earlier.start;
  const text = earlier.text.slice(0, at) + value + earlier.text.slice(at + old.text.length);
  return findDates(text, revision.turn.said).filter(
    ({ index, text: words }) => index < at + value.length && index + words.length > at,
  );
}

/** Where a speaker corrects the one date of a cited sentence, the new date stands for the old. */
export function withRevisedDates(passages: readonly Passage[]): Passage[] {
  const cited = passages.filter(({ quoted }) => quoted.size > 0);
  const [earlier, revision] = [cited.at(-2), cited.at(-1)];
  const [old, another] = earlier?.dates ?? [];
  if (!earlier || !revision || !old || another || earlier.turn.speaker !== revision.turn.speaker)
    return [...passages];
  const dates = inPlaceOf(old, earlier, revision);
  // "It was Tuesday that I booked" is no correction, and shows it by going on.
  const alone = dates.some(({ text }) => text.length >= (newValueIn(revision) ?? '').length);
  return passages.map((passage) => {
    if (alone && passage === earlier) return { ...passage, dates: [] };
    return alone && passage === revision ? { ...passage, dates } : passage;
  });
}
