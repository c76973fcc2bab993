/**
 * Which way a date with no "last" or "next" points; `habit` when it names no one occasion, and
 * `moved` when something was rescheduled to it.
 */
export type Tense = 'past' | 'future' | 'present' | 'habit' | 'moved';

const REACH = 160;
const SENTENCE_BREAK = /[.!?](?:\s|$)|[\n;]/;
const CLAUSE_BREAK = /,|\s[-–—]\s|\b(?:and|but|so|because|then|while|although)\b/i;

const HABIT =
  /\b(?:every|each|usually|always|normally|typically|often|never|weekly|yearly|annually|born|favou?rite)\b|\b(?:birthday|anniversary)(?:['’]s| is| falls)\b/i;
const FUTURE =
  /\b(?:will|shall|won['’]t|gonna|going to|about to|upcoming|due|remind|plan(?:s|ning)? (?:to|on)|(?:needs?|wants?|ha(?:ve|s)|hop(?:e|es|ing)|intends?) to|must|should|let['’]s|can['’]t wait|looking forward)\b|['’]ll\b|(?:\b(?:am|is|are)|['’](?:m|re)) (?:\w{1,12} )?\w{2,20}ing\b/i;
const PAST =
  /\b(?:was|were|had|did)(?:n['’]t)?\b|\b(?:been|went|got|saw|met|took|made|came|gave|bought|sold|ran|won|lost|left|found|began|felt|told|said|spent|ate|drank|drove|flew|wrote|broke|fell|paid|sent|built|caught|brought|taught|threw|sang|swam|rode|spoke|heard|held|became|quit|woke|wore|slept|drew|chose|forgot)\b|(?<!(?:\b(?:am|is|are|be)|['’](?:m|re|s)) )\b[a-z]{1,20}[a-df-z]ed\b/i;

const POINTS_BACK = /\b(?:since|back in|back on) $/i;
const POINTS_AHEAD = /\b(?:by|for) $/i;

const RESCHEDULING = String.raw`\b(?:push|postpon|delay|reschedul|defer|mov|shift|bump|slipp|extend|chang|switch|brought|put off)(?:e|es|s|ed|ing)?\b`;
const NOT_TO = String.raw`(?: (?!(?:to|until|till) )[\w'’-]{1,24})`;
const TO_A_NEW_DATE = new RegExp(`${RESCHEDULING}${NOT_TO}{0,8} (?:to|until|till) (?:the )?$`, 'i');
const FROM_AN_OLD_DATE = new RegExp(`${RESCHEDULING}${NOT_TO}{0,4} from (?:the )?$`, 'i');

/** In "moved from 2 April to 18 May" the first date is given up, and opens no range. */
export function isGivenUp(text: string, start: number): boolean {
  return FROM_AN_OLD_DATE.test(text.slice(Math.max(0, start - REACH), start));
}

function tenseOf(words: string): Tense | null {
  if (HABIT.test(words)) return 'habit';
  if (FUTURE.test(words)) return 'future';
  return PAST.test(words) ? 'past' : null;
}

/** Judges by the clause that holds the phrase, and by its sentence when the clause does not say. */
export function tenseAround(text: string, start: number, end: number): Tense {
  const lead = text.slice(Math.max(0, start - REACH), start);
  const before = lead.split(SENTENCE_BREAK).at(-1) ?? '';
  const after = text.slice(end, end + REACH).split(SENTENCE_BREAK)[0] ?? '';
  if (POINTS_BACK.test(before)) return 'past';
  const clause = `${before.split(CLAUSE_BREAK).at(-1) ?? ''} ${after.split(CLAUSE_BREAK)[0] ?? ''}`;
  const tense = tenseOf(clause) ?? tenseOf(`${before} ${after}`) ?? 'present';
  // "The launch was pushed to 18 May": the pushing is past, the day is not.
  if (tense !== 'habit' && TO_A_NEW_DATE.test(before)) return 'moved';
  if (tense === 'past' && isGivenUp(text, start)) return 'present';
  // "I booked a table for Friday": the booking is past, the day is not.
  return tense !== 'habit' && POINTS_AHEAD.test(before) ? 'future' : tense;
}
