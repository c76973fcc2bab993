import { isName } from '../classify/phrases.js';
import { DETERMINERS, PREPOSITIONS } from '../grammar/function-words.js';
import { capture, matches, splitAt } from '../grammar/pattern.js';
import { has, isIn } from '../grammar/words.js';
import type { Words } from '../grammar/words.js';
import type { Turn } from '../turn.js';
import { cite, draftOf, spliced } from './draft.js';
import type { Draft } from './draft.js';
import { hasNearerTarget } from './nearer-target.js';
import type { Remark } from './remarks.js';
import { shapeOf, slotIn } from './slots.js';
import { isConcrete } from './substance.js';
import { QUALITIES } from '../classify/lexicon/kinds.js';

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

/** "Walnuts", "the oboe" or "blue", but not "well" or "no harm". */
function isPlainValue(words: Words): boolean {
  const phrase = matches(words, 'a|an|the|my *') ? words.slice(1) : words;
  const last = phrase.at(-1);
  if (last === undefined || phrase.length > 2) return false;
  const unfit = phrase.some(
    (word) => isIn(word, DETERMINERS) || /^(?:no|not|to)$/.test(word.lower),
  );
  const noun = isConcrete(last) || (has(last, 'Verb') && /(?:ing|s)$/.test(last.lower));
  return !unfit && (noun || QUALITIES.has(last.lower));
}

/** The new value in a remark that gives nothing else, and the old one if it is named. */
export function revisionIn({
  words,
  corrects,
  asked,
}: Remark): { value: Words; old: Words; mistake: boolean } | null {
  const [wrong, right] = capture(words, 'not * , i? meant? *');
  const [takenBack = right] = capture(words, ...TAKES_BACK);
  const [updated] = capture(words, ...UPDATES, ...(corrects ? ['his|her|its name is *'] : []));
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
  // "Make it shorter" and "it's a pity" take nothing back, so a plain word needs a clearer sign.
  const admitted =
    (takenBack !== undefined && !matches(words, 'make it *')) ||
    (corrects && (old.length > 0 || QUALITIES.has(bare[0]?.lower ?? '')));
  const fits =
    isName(bare) ||
    (shapeOf(bare[0]) !== null && bare.length <= 2) ||
    (admitted && isPlainValue(bare));
  const named = (wrong ?? old).filter((word) => shapeOf(word) !== null || isConcrete(word));
  return asked || !fits
    ? null
    : { value: bare, old: named, mistake: corrects || takenBack !== undefined };
}

/** "Sorry, I meant 6": the statement before it, said again with the new value. */
export function revisedDraft(
  remark: Remark,
  previous: Draft,
  before: readonly Turn[],
): Draft | null {
  const revision = revisionIn(remark);
  if (revision === null) return null;
  const { value, old, mistake } = revision;
  const slot = slotIn(previous.clause, value, old);
  if (slot === null || (!mistake && !previous.reading.keyed)) return null;
  const { words } = previous.clause;
  const named = old.some(({ lower }) => words.some((word) => word.lower === lower));
  if (!named && (old.length > 0 || hasNearerTarget(remark, previous, before, value))) return null;
  const repeatsUnit = value.length === 2 && value[1]?.lower === words[slot[1]]?.lower;
  const revised = spliced(
    remark.turn,
    words.slice(0, slot[0]),
    value,
    words.slice(slot[1] + Number(repeatsUnit)),
  );
  // A value that was itself a revision is no ground for the next.
  const revisedBefore = previous.reading.replaces !== null && previous.citations.length > 1;
  const citations = [
    cite(remark.turn, remark.sentence),
    ...previous.citations.slice(Number(revisedBefore)),
  ];
  const draft = draftOf(revised, remark.turn, citations, mistake);
  if (draft === null) return null;
  const { subject, topicKey, value: replaces } = previous.reading;
  // "Plays the oboe" has its object in its topic, and can be retired only from there.
  const topic = mistake && subject === draft.reading.subject ? { topicKey } : {};
  return { ...draft, reading: { ...draft.reading, ...topic, replaces } };
}
