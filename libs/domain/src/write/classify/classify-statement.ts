import type { CalendarDate, Classification, MemoryType, Moment } from '#contracts';
import { truncate } from '../../text/clean-text.js';
import { resolveDates } from '../../time/resolve-dates.js';
import { asksForWorkOnText } from '../extract/own-words.js';
import { parseClause } from '../grammar/clause.js';
import { isEnglish } from '../grammar/language.js';
import { MAX_SENTENCE_LENGTH, sentencesOf } from '../grammar/sentences.js';
import { segmentsOf } from '../grammar/segments.js';
import { wordsOf } from '../grammar/words.js';
import type { Words } from '../grammar/words.js';
import { isHuman, UNNAMED_HUMAN } from '../turn.js';
import type { Turn } from '../turn.js';
import type { Reading } from './claim.js';
import { isCorrection } from './corrections.js';
import { classificationOf } from './describe.js';
import { asSpeaker, withImpliedSubject } from './first-person.js';
import { normaliseSubject } from './normalise.js';
import { readClause } from './read-clause.js';
import { readVerbatim } from './read-verbatim.js';

/** Recorded with whatever these rules derive. Raise it when a key or a normal form changes. */
export const RULES_VERSION: string = 'rules-4';

export function speakerOf(turn: Turn): string {
  return isHuman(turn.origin) ? normaliseSubject(turn.speaker ?? UNNAMED_HUMAN) : 'assistant';
}

/** The first date in a statement, at the precision that its words give. */
export function occurredAtOf(content: string, said: Moment): CalendarDate | null {
  return resolveDates(truncate(content, 4 * MAX_SENTENCE_LENGTH), said)[0]?.date ?? null;
}

/** Text with two topics is read as neither, or an update of one would retire the other too. */
function readWhole(sentences: readonly Words[], speaker: string): Reading | null {
  const segments = sentences.flatMap(segmentsOf);
  const circumstances = {
    speaker,
    corrects: sentences.some(isCorrection),
    anyCommand: segments.length === 1,
  };
  const readings = segments.flatMap((words) => {
    const clause = parseClause(words);
    return clause ? [readClause(clause, circumstances)] : [];
  });
  if (segments.length === 1) return readings[0] ?? null;
  const keyed = readings.filter((found) => found.keyed);
  if (new Set(keyed.map(({ subject, topicKey }) => `${subject} ${topicKey}`)).size !== 1)
    return null;
  return keyed.findLast(({ stance }) => stance === 'affirms') ?? keyed[0] ?? null;
}

/** Who "I" is, or who is meant when the text names no one. */
function voiceOf(content: string, turn: Turn, subject: string | undefined): string {
  const opening = truncate(content, MAX_SENTENCE_LENGTH);
  if (!isHuman(turn.origin) && /^(?:the )?user\b/i.test(opening)) return UNNAMED_HUMAN;
  const namesSomeone =
    /\b(?:i|my|we|our|me|user)\b/i.test(opening) || /^(?:the|an?) /i.test(opening);
  const unnamed = subject !== undefined && !namesSomeone && !opening.includes(subject);
  return unnamed ? subject : speakerOf(turn);
}

/** Classifies any text, in any person or language. */
export function classifyStatement(
  content: string,
  turn: Turn,
  given: { subject?: string; type?: MemoryType } = {},
): Classification {
  const subject = given.subject === undefined ? undefined : normaliseSubject(given.subject);
  const speaker = voiceOf(content, turn, subject);
  const readable = content.length <= MAX_SENTENCE_LENGTH && isEnglish(content);
  const sentences = (readable ? sentencesOf(content) : []).map(({ text }) =>
    withImpliedSubject(asSpeaker(wordsOf(text, turn.said), speaker), speaker === subject),
  );
  const asks = content.trimEnd().endsWith('?') || asksForWorkOnText(content);
  const read = asks ? null : readWhole(sentences, speaker);
  const found = read ?? readVerbatim(content, speaker);
  // Whatever was read keeps its own subject, so that every entry point finds the same chain.
  const placed = {
    ...found,
    type: given.type ?? found.type,
    subject: read ? found.subject : (subject ?? speaker),
  };
  return classificationOf(placed, sentences.flat(), sentences.some(isCorrection));
}
