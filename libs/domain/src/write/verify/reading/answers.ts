import { speakerKeyOf } from './people.js';
import { isSpokenByHuman } from './source.js';
import type { Passage } from './source.js';

const YES =
  /^\W{0,3}(?:(?:oh|ah|well|haha)\W{1,3})?(?:yes|yeah|yep|yup|correct|exactly|right\b(?! \w)|indeed|true|absolutely|definitely|of course|that['’]?s (?:right|correct|true|it|me)|you['’]re right|(?:i|we) (?:do|am|are|did|have)\W{0,3}$|ja\b|oui|s[ií](?=[,.!]|$)|sim\b|да|是的|对|はい|네)/i;
const AGREED = /^\W{0,3}(?:sure|ok|okay|please do|go ahead|sounds good|do that)\b/i;
const NO =
  /^\W{0,3}(?:no|nope|nah|never|not (?:really|at all|anymore|any more)|nein|non|нет|不是?|いいえ)(?:[,.!，。]|\s*$)/i;
const POINTS_BACK =
  /\b(?:it|that|this|those|these|them|one|there|he|she|they|him|her|former|latter)\b/i;
const ASKS_FOR_A_VALUE = /^(?:what|which|who|where|when|how)$/;
const DECLINES = /\b(?:dunno|idk|unsure|unknown|skip|pass|later|guess|probably|question)\b/i;
const LONGEST_ANSWER = 8;

/** What a cited reply makes of the cited turn before it. */
function replyTo(
  passage: Passage,
  passages: readonly Passage[],
  instruction: boolean,
): 'yes' | 'no' | null {
  const after = passages.slice(passages.findLastIndex(({ turn }) => turn === passage.turn) + 1);
  const reply = after.find(isSpokenByHuman);
  const sameVoice = isSpokenByHuman(passage) && reply?.turn.speaker === passage.turn.speaker;
  if (
    !reply ||
    sameVoice ||
    !after.some(({ turn, quoted }) => turn === reply.turn && quoted.size > 0)
  )
    return null;
  const opening = reply.turn.text.slice(0, 60).trim();
  if (NO.test(opening)) return 'no';
  // "Yes" to "tea or coffee?" picks neither, and "yes, but not any more" takes it back.
  const unclear =
    reply.question ||
    /\b(?:but|not)\b|n['’]t/i.test(reply.text) ||
    (passage.question && / or /.test(passage.text));
  const offered = passage.question && passage.turn.origin !== 'tool';
  return !unclear && (YES.test(opening) || (instruction && offered && AGREED.test(opening)))
    ? 'yes'
    : null;
}

/** "Which port is it on?" and "5433" state together what the question takes for granted. */
function isAnswered(passage: Passage, passages: readonly Passage[]): boolean {
  const reply = passages.slice(passages.indexOf(passage) + 1).find(isSpokenByHuman);
  return (
    passage.question &&
    passage.quoted.size > 0 &&
    passage.words.slice(0, 4).some(({ lower }) => ASKS_FOR_A_VALUE.test(lower)) &&
    reply !== undefined &&
    speakerKeyOf(reply.turn) !== speakerKeyOf(passage.turn) &&
    reply.quoted.size > 0 &&
    !reply.question &&
    reply.words.length <= LONGEST_ANSWER &&
    !DECLINES.test(reply.text) &&
    reply.words.every(({ role, mood }) => role !== 'negator' && mood === 'stated')
  );
}

/**
 * The passages that may speak for a person. What a reply confirms or denies becomes a statement;
 * the rest of a machine's text is at most context, for a question's answer or a pronoun.
 */
export function withAnswers(
  passages: readonly Passage[],
  aboutHuman: boolean,
  instruction: boolean,
): Passage[] {
  const pointsBack = passages.some(
    (passage) =>
      isSpokenByHuman(passage) && passage.quoted.size > 0 && POINTS_BACK.test(passage.text),
  );
  return passages.flatMap((passage) => {
    const machine = aboutHuman && !isSpokenByHuman(passage);
    const reply =
      passage.quoted.size > 0 && (machine || passage.question)
        ? replyTo(passage, passages, instruction)
        : null;
    if (reply !== null) {
      for (const word of passage.words) {
        if (word.mood === 'asked') word.mood = 'stated';
        if (reply === 'no') [word.polarity, word.aimedAt] = ['denied', word.role === 'claim'];
      }
      return [passage];
    }
    if (!aboutHuman && isAnswered(passage, passages)) {
      for (const word of passage.words) if (word.mood === 'asked') word.mood = 'stated';
    }
    if (!machine) return [passage];
    return passage.question || pointsBack ? [{ ...passage, quoted: new Set() }] : [];
  });
}
