import { EVALUATIVE } from '../lexicon/abstractions.js';
import { AUXILIARIES, PREPOSITIONS, SUBJECT_PRONOUNS } from '../lexicon/word-classes.js';
import type { Clause } from './clauses.js';
import type { Range } from './find-quote.js';
import { phraseAt } from './words.js';
import type { Mood, Word } from './words.js';

const SUPPOSES =
  /^(?:if|unless|suppose|supposing|imagine|pretend|assume|assuming|hypothetically|let us (?:say|pretend|imagine|assume)|what if)\b/;
const WISHES =
  /^(?:will|would|might|may|should|maybe|perhaps|someday|going to|about to|(?:want|wish|hop|plan|planne?|plann|intend|aim|dream|expect)(?:e|s|es|ed|ing)?|considering|(?:think|thinks|thinking|thought) (?:of|about)|(?:need|needs|trying|looking|decided) to|looking (?:for|into)|almost|nearly|not wait)\b/;
const ASKS_FOR_WORK_ON_A_TEXT =
  /\b(?:proofread|translate|rewrite|rephrase|reword|summari[sz]e|paraphrase|(?:edit|check|fix|correct|improve|review|polish|shorten) (?:this|the following)|wrote|writes|texted|(?:e-?mail|message|letter|note|post|article|review) (?:from|says|said|reads))\b[^:.!?\n]{0,80}:(?!\/)\s*/i;
const QUOTATIONS =
  /```[^`]{0,2000}(?:```|$)|^>.*$|["“„«「][^"“”«»「」]{1,2000}["”“»」]|(?<![\p{L}\p{N}])['‘](?:[^'‘’\n]|['’](?=\p{L})){1,600}['’](?!\p{L})/gmu;
const TAG = /^(?:huh|eh|right|(?:is|are|was|does|do) not (?:it|they))$/;
const SPEAKS_AS_SOMEBODY = /\b(?:I|my|we|our)\b|我/i;

/** Where a message hands over a text to be worked on, and all that follows is somebody else's. */
export function pastedFrom(text: string): number {
  const cue = ASKS_FOR_WORK_ON_A_TEXT.exec(text);
  const start = cue ? cue.index + cue[0].length : Infinity;
  return cue && /^["“'‘`]/.test(text.charAt(start)) && text.length < 2000 ? Infinity : start;
}

/** Quotations in somebody's voice. A title or a name between quotation marks is not one. */
export function quotationsIn(text: string): Range[] {
  return [...text.matchAll(QUOTATIONS)]
    .filter(({ 0: quoted }) => SPEAKS_AS_SOMEBODY.test(quoted) && /\s|我/.test(quoted.trim()))
    .map(({ index, 0: quoted }) => ({ start: index, end: index + quoted.length }));
}

function isInverted([first, second]: readonly Word[]): boolean {
  if (first === undefined || second === undefined) return false;
  return (
    AUXILIARIES.has(first.lower) &&
    /^(?:i|you|we|my|your)$/.test(second.lower) &&
    !(second.possessive && /^(?:have|had|do)$/.test(first.lower))
  );
}

/** A question takes some things for granted: "since I am vegan", "for my dog". */
function isTakenForGranted({ words }: Clause, clauses: readonly Clause[]): boolean {
  const opening = words.slice(0, 2);
  const stated = opening.some(
    (word, at) =>
      (SUBJECT_PRONOUNS.has(word.lower) || word.lower === 'my') &&
      !AUXILIARIES.has(opening[at - 1]?.lower ?? ''),
  );
  return (stated && clauses.length > 1) || /^as an? /.test(phraseAt(words, 0));
}

/** "I have been going to the gym" tells of no plan. */
function isJourney(words: readonly Word[], at: number): boolean {
  return phraseAt(words, at - 1, 3) === 'been going to';
}

/** "It is lovely, isn't it?" states a view. "I am insured, right?" is a doubt from end to end. */
function taggedMood(clauses: readonly Clause[]): Mood | undefined {
  if (clauses.length !== 2 || !TAG.test(phraseAt(clauses[1]?.words ?? [], 0))) return undefined;
  const words = clauses[0]?.words ?? [];
  const isView =
    words.some(({ stem }) => EVALUATIVE.has(stem)) &&
    !words.some(({ lower }) => /^(?:i|my|you|your)$/.test(lower));
  return isView ? 'stated' : 'asked';
}

export function markMoods(clauses: readonly Clause[], question: boolean): void {
  const asked = question || isInverted(clauses[0]?.words ?? []);
  const tagged = question ? taggedMood(clauses) : undefined;
  let imagined = false;
  for (const clause of clauses) {
    const { words } = clause;
    const opening = phraseAt(words, /^(?:and|but|so|now)$/.test(words[0]?.lower ?? '') ? 1 : 0);
    imagined ||= SUPPOSES.test(opening) && !/^(?:if|unless)\b/.test(opening);
    const base = tagged ?? (asked && !isTakenForGranted(clause, clauses) ? 'asked' : 'stated');
    let mood: Mood = imagined || SUPPOSES.test(opening) ? 'supposed' : base;
    let owned = false;
    for (const [at, word] of words.entries()) {
      const noun = words[at - 1]?.lower.match(/^(?:a|the)$/) ?? word.person ?? word.role === 'date';
      if (mood === 'stated' && !noun && WISHES.test(phraseAt(words, at)) && !isJourney(words, at))
        mood = 'wished';
      owned =
        /^(?:my|our)$/.test(word.lower) ||
        (owned && !PREPOSITIONS.has(word.lower) && word.role !== 'grammar');
      word.mood = owned && !imagined ? 'stated' : mood;
    }
    // What is wished for may be a clause of its own: "I wish I lived there".
    imagined ||= /^(?:wish|hope|dreamt|dreamed)$/.test(words.at(-1)?.lower ?? '');
  }
}
