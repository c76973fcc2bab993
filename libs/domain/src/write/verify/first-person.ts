import type { Candidate } from '#contracts';
import { speakerOf } from '../classify/classify-statement.js';
import { isEnglish } from '../grammar/language.js';
import { MAX_SENTENCE_LENGTH, sentencesOf } from '../grammar/sentences.js';
import { inThirdPerson, isFirstPerson, nameInText } from '../grammar/voice.js';
import { has, wordsOf } from '../grammar/words.js';
import type { Words } from '../grammar/words.js';
import { isHuman } from '../turn.js';
import type { Turn } from '../turn.js';

const FIRST_PERSON = /\b(?:i|my|me|we|our)\b/i;
const SINGULAR = /\b(?:i|my|me)\b/i;

/** Not "World War I", "My Neighbour Totoro" or "a mine", which the rewriting would spoil. */
function speaksAsI(words: Words): boolean {
  const pronouns = words.flatMap((word, i) => (isFirstPerson(word) ? [i] : []));
  const isOtherWord = (i: number): boolean => {
    const text = words[i]?.text ?? '';
    if (text !== 'I') return text === 'mine' || (i > 0 && /^\p{Lu}/u.test(text));
    return (
      has(words[i - 1], 'Name') || /^(?:type|phase|part|class)$/.test(words[i - 1]?.lower ?? '')
    );
  };
  return pronouns.length > 0 && !pronouns.some(isOtherWord);
}

/**
 * A candidate that still says "I", said of its speaker; null if there is nothing to mend. What the
 * rules proposed is so already, and what a caller gave to be remembered stays word for word.
 */
export function saidOfTheSpeaker(candidate: Candidate, turns: readonly Turn[]): Candidate | null {
  const { content, citations, classification, subject } = candidate;
  if (classification || content.length > MAX_SENTENCE_LENGTH) return null;
  if (!FIRST_PERSON.test(content) || !isEnglish(content)) return null;
  const cited = turns.filter(({ id }) => citations.some(({ messageId }) => messageId === id));
  const voice = cited.findLast(({ origin }) => isHuman(origin)) ?? cited.at(-1);
  if (voice === undefined || voice.origin === 'remembered') return null;

  const speaker = speakerOf(voice);
  // Once the speaker is named, "we" is people at large: "Ana says that sleep keeps us well".
  const isNamed = content.toLowerCase().startsWith(`${nameInText(speaker).toLowerCase()} `);
  if (isNamed && !SINGULAR.test(content)) return null;
  const mended = sentencesOf(content)
    .map(({ text }) => ({ text, words: wordsOf(text, voice.said) }))
    .map(({ text, words }) => (speaksAsI(words) ? inThirdPerson(words, nameInText(speaker)) : text))
    .join(' ');
  if (mended === content) return null;
  return {
    ...candidate,
    content: mended,
    subject: /^(?:i|me|my|myself|we)$/i.test(subject) ? speaker : subject,
  };
}
