import type { CalendarDate, Classification, MemoryType, Moment } from '#contracts';
import { truncate } from '../../text/clean-text.js';
import { resolveDates } from '../../time/resolve-dates.js';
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
import { asSpeaker } from './first-person.js';
import { normaliseSubject } from './normalise.js';
import { readClause } from './read-clause.js';
import { readVerbatim } from './read-verbatim.js';

/** Recorded with whatever these rules derive. Raise it when a key or a normal form changes. */
export const RULES_VERSION: string = 'rules-1';

export function speakerOf(turn: Turn): string {
  return isHuman(turn.origin) ? normaliseSubject(turn.speaker ?? UNNAMED_HUMAN) : 'assistant';
}

/** The first date in a statement, at the precision that its words give. */
export function occurredAtOf(content: string, said: Moment): CalendarDate | null {
  return resolveDates(truncate(content, 4 * MAX_SENTENCE_LENGTH), said)[0]?.date ?? null;
}

/** Text with two topics is read as neither, or an update of one would retire the other too. */
function readWhole(sentences: readonly Words[], speaker: string): Reading | null {
  const clauses = sentences.flatMap(segmentsOf).map(parseClause).filter((clause) => clause !== null);
  const readings = clauses.map((clause) => readClause(clause, { speaker, corrects: sentences.some(isCorrection), anyCommand: clauses.length === 1 }));
  if (readings.length === 1) return sentences.flatMap(segmentsOf).length === 1 || readings[0]?.keyed ? (readings[0] ?? null) : null;
  const keyed = readings.filter((found) => found.keyed);
  if (new Set(keyed.map(({ subject, topicKey }) => `${subject} ${topicKey}`)).size !== 1) return null;
  return keyed.findLast(({ stance }) => stance === 'affirms') ?? keyed[0] ?? null;
}

/** Classifies any text, in any person or language. What the caller has `given` stands. */
export function classifyStatement(content: string, turn: Turn, given: { subject?: string; type?: MemoryType } = {}): Classification {
  const speaker = speakerOf(turn);
  const readable = content.length <= MAX_SENTENCE_LENGTH && isEnglish(content);
  const sentences = readable ? sentencesOf(content).map(({ text }) => asSpeaker(wordsOf(text, turn.said), speaker)) : [];
  const read = content.trimEnd().endsWith('?') ? null : readWhole(sentences, speaker);
  const subject = given.subject === undefined ? undefined : normaliseSubject(given.subject);
  const found = read ?? readVerbatim(content, subject ?? speaker);
  // A keyed statement keeps its own subject, on which its place in a chain depends.
  const placed = { ...found, type: given.type ?? found.type, subject: found.keyed ? found.subject : (subject ?? found.subject) };
  return classificationOf(placed, sentences.flat(), sentences.some(isCorrection));
}
