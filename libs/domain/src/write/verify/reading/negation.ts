import { wordSet } from '../../grammar/word-set.js';
import { FOREIGN_NEGATORS } from '../lexicon/other-languages.js';
import { stemSet } from '../lexicon/word-classes.js';
import { isVerbAt } from './clauses.js';
import type { Clause } from './clauses.js';
import { phraseAt } from './words.js';
import type { Polarity, Word } from './words.js';

const DENIALS = wordSet('not no never neither nor none nobody without hardly non');
/** To hate a thing is to deny liking it. */
const AVERSIONS = stemSet('hate dislike detest despise loathe avoid refuse lack unable');
const ENDINGS =
  wordSet(`quit quits quitting stop stops stopped former formerly previously left sold lost losing
  ditched dropped cancelled canceled resigned retired abandoned`);
const ENDING_PHRASES =
  /^(?:no longer|(?:gave|given|give|gives|giving) up|used to|got rid|broke up)\b/;
/** Negative in form only. */
const IDIOMS =
  /^(?:not (?:only|just|wait|believe|help but|forget|be (?:more|\w+er)|agree more|get enough|to mention|even imagine|let go)|no (?:doubt|matter|wonder|worries|problem|way)|never (?:forget|mind|been (?:more|so|\w+er)|felt (?:more|so|\w+er))|stop(?:s|ped)? (?:by|at|in|for)|left (?:for|my|the|it|them)|sold out|dropped (?:by|off))\b/;
/** Verbs that pass a negation on to what follows them. */
const TRANSPARENT = stemSet('think believe stand bear want seem going able true really big huge');
const BOUNDS = wordSet('since until after before except than');
const CHANGES = stemSet(
  'move switch change relocate transfer migrate upgrade downgrade rename raise increase reduce went',
);

function negationAt(words: readonly Word[], at: number): Polarity | null {
  const word = words[at];
  if (word === undefined || word.person !== null) return null;
  const phrase = phraseAt(words, at);
  const previous = words[at - 1]?.lower ?? '';
  if (IDIOMS.test(phrase) && !/^left (?:my|the) (?:job|company|team|band)/.test(phrase))
    return null;
  if (ENDING_PHRASES.test(phrase))
    return /^(?:am|is|are|be|get|got|getting)$/.test(previous) && word.lower === 'used'
      ? null
      : 'ended';
  if (ENDINGS.has(word.lower))
    return /^(?:the|a|my|bus)$/.test(previous) && !word.lower.startsWith('former') ? null : 'ended';
  if (/^(?:instead of|rather than)/.test(phrase)) return 'denied';
  if (!DENIALS.has(word.lower) && !AVERSIONS.has(word.stem)) return null;
  const anymore = /\b(?:anymore|any more|any longer)\b/.test(phraseAt(words, at, 12));
  return anymore ? 'ended' : 'denied';
}

/** Marks what follows each negator, and gives the polarity in force at the clause's end. */
function markClause(words: readonly Word[], inherited: Polarity): Polarity {
  let polarity = inherited;
  let aiming = inherited !== 'affirmed';
  for (const [at, word] of words.entries()) {
    const negation = negationAt(words, at);
    if (negation !== null) {
      // "I never stopped running" and "I don't hate it" affirm; "neither ... nor" denies twice.
      const again = word.lower === 'nor' || word.lower === 'used';
      const undone = aiming || (polarity === 'denied' && negation === 'ended' && !again);
      if (!aiming || !again) polarity = undone ? 'affirmed' : negation;
      aiming = polarity !== 'affirmed';
      word.role = 'negator';
      word.polarity = polarity;
      continue;
    }
    if (
      (BOUNDS.has(word.lower) ||
        (word.lower === 'and' && polarity === 'denied' && word !== words.at(-2))) &&
      !aiming
    )
      polarity = 'affirmed';
    if (words[at + 1]?.lower === 'free' && words[at + 1]?.gap === '-') {
      [word.polarity, word.aimedAt] = ['denied', true];
      continue;
    }
    // "A lack of sleep" denies the sleep, and not what the sentence goes on to say of it.
    if (!aiming && isVerbAt(words, at) && /\black of\b/.test(phraseAt(words, at - 4, 3)))
      polarity = 'affirmed';
    if (word.lower === 'for' && polarity === 'ended') polarity = 'affirmed';
    word.polarity = polarity;
    if (!aiming || word.role === 'grammar' || word.role === 'date') continue;
    word.aimedAt = !TRANSPARENT.has(word.stem);
    aiming = !word.aimedAt;
  }
  return polarity;
}

/** In "moved from A to B", A has ended. */
function markWhatWasLeft(words: readonly Word[]): void {
  let changed = false;
  let left = false;
  for (const word of words) {
    changed ||= CHANGES.has(word.stem);
    if (word.lower === 'from') left = changed;
    else if (/^(?:to|in|on|with|and|for)$/.test(word.lower)) left = false;
    else if (left && word.role !== 'grammar') [word.polarity, word.aimedAt] = ['ended', true];
  }
}

export function markNegation(clauses: readonly Clause[]): void {
  const lastChoice = clauses.findLastIndex(({ words }) =>
    words.some(({ lower }) => /^n?or$/.test(lower)),
  );
  let carried: Polarity = 'affirmed';
  for (const [at, { words, hasVerb }] of clauses.entries()) {
    const previous = clauses[at - 1]?.words ?? [];
    const item = !hasVerb || (words.length < 5 && words.every(({ person }) => person === null));
    const listed = item && at <= lastChoice && previous.length > 1;
    const runsOn = words[0]?.gap === ' ' && words[0].lower !== 'but';
    const doubted = runsOn && /^(?:think|believe|true|that)$/.test(previous.at(-1)?.lower ?? '');
    carried = markClause(words, listed || doubted ? carried : 'affirmed');
    markWhatWasLeft(words);
  }
}

/** Word order differs too much between languages to tell a scope, so the whole clause is denied. */
export function markForeignNegation(clauses: readonly Clause[]): void {
  for (const { words } of clauses) {
    const negators = words.filter(
      ({ lower }) => FOREIGN_NEGATORS.has(lower) || lower === 'no' || /^[않없]/.test(lower),
    );
    for (const word of negators) word.role = 'negator';
    if (negators.length > 0) for (const word of words) word.polarity = 'denied';
  }
}
