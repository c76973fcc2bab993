import { isName } from '../classify/phrases.js';
import { PREPOSITIONS } from '../grammar/function-words.js';
import { isClockTime } from '../grammar/numbers.js';
import { capture, matches, splitAt } from '../grammar/pattern.js';
import { has, isIn } from '../grammar/words.js';
import type { Word, Words } from '../grammar/words.js';
import { cite, draftOf, spliced } from './draft.js';
import type { Draft } from './draft.js';
import type { Remark } from './remarks.js';

const CHANGED =
  'changed|moved|raised|lowered|bumped|pushed|renamed|switched|increased|reduced|dropped|went|set|rescheduled';
const TAKES_BACK = [
  'i meant to? say? *',
  'make that|it *',
  'it|that should be|say|read *',
  'i should have said *',
];
const UPDATES = [
  `they|we|i have? just? ${CHANGED} me|us|it|that up|down|back? to *`,
  `it|that has|was|got? been? just? ${CHANGED} up|down|back? to *`,
  'now? it|that is|was actually|now? spelled|spelt|called? *',
];

type Shape = 'date' | 'time' | 'number' | 'name';

function shapeOf(word: Word | undefined): Shape | null {
  if (has(word, 'When', 'WeekDay', 'Month')) return 'date';
  if (isClockTime(word?.lower ?? '')) return 'time';
  if (has(word, 'Number')) return 'number';
  return has(word, 'Name', 'Code') && !has(word, 'Owner') ? 'name' : null;
}

/** The new value in a remark that gives nothing else, and the old one if it is named. */
export function revisionIn({
  words,
  corrects,
  asked,
}: Remark): { value: Words; old: Words; mistake: boolean } | null {
  const [takenBack] = capture(words, ...TAKES_BACK);
  const [updated] = capture(words, ...UPDATES);
  const signalled =
    corrects || !matches(words, 'it|that is|was *') || matches(words, '* now|actually *?');
  const said =
    takenBack ?? (signalled ? updated : undefined) ?? (corrects && words.length <= 5 ? words : []);
  const [phrase, old] = splitAt(said, ({ lower }) =>
    /^(?:,|not|instead-of|now|instead)$/.test(lower),
  );
  const value = isIn(phrase[0], PREPOSITIONS) ? phrase.slice(1) : phrase;
  const labelled = value.length === 2 && shapeOf(value[0]) === null && has(value[1], 'Number');
  const bare = labelled ? value.slice(1) : value;
  const fits = isName(bare) || (shapeOf(bare[0]) !== null && bare.length <= 2);
  return asked || !fits
    ? null
    : { value: bare, old: old.filter(shapeOf), mistake: corrects || takenBack !== undefined };
}

/** Where the one value of this shape stands in a statement. */
function slotIn({ clause }: Draft, shape: Shape | null, old: Words): [number, number] | null {
  const { words, rest } = clause;
  const fits = (word: Word | undefined): boolean =>
    shapeOf(word) === shape ||
    (shape === 'name' && /^\d\p{Lu}/u.test(word?.text ?? '')) ||
    (shape === 'time' && shapeOf(word) === 'number') ||
    (shape === 'number' && shapeOf(word) === 'time');
  const startsIn = (from: number): number[] =>
    words.flatMap((word, i) => (i >= from && fits(word) && !fits(words[i - 1]) ? [i] : []));
  const named = startsIn(0).filter((i) => words[i]?.lower === old[0]?.lower);
  const inRest = startsIn(words.length - rest.length);
  const [start, ...others] = [named, inRest, startsIn(0)].find(({ length }) => length > 0) ?? [];
  if (start === undefined || others.length > 0) return null;
  return [start, start + splitAt(words.slice(start), (word) => !fits(word))[0].length];
}

/** "Sorry, I meant 6": the statement before it, said again with the new value. */
export function revisedDraft(remark: Remark, previous: Draft): Draft | null {
  const revision = revisionIn(remark);
  if (revision === null) return null;
  const { value, old, mistake } = revision;
  const slot = slotIn(previous, shapeOf(value[0]), old);
  if (slot === null || (!mistake && !previous.reading.keyed)) return null;
  const { words } = previous.clause;
  const repeatsUnit = value.length === 2 && value[1]?.lower === words[slot[1]]?.lower;
  const revised = spliced(
    remark.turn,
    words.slice(0, slot[0]),
    value,
    words.slice(slot[1] + Number(repeatsUnit)),
  );
  const citations = [cite(remark.turn, remark.sentence), ...previous.citations.slice(-1)];
  const draft = draftOf(revised, remark.turn, citations, mistake);
  return draft && { ...draft, reading: { ...draft.reading, replaces: previous.reading.value } };
}
