import type { Candidate, Verdict } from '#contracts';
import { contentTermsOf } from '../../recall/query/query-terms.js';
import { truncate } from '../../text/clean-text.js';
import { calendarDateOf } from '../../time/index.js';
import { signOf } from '../../trust/index.js';
import { normaliseTopicKey, normaliseValue } from '../../write/classify/index.js';
import type { Turn } from '../../write/turn.js';
import { type Derived, derivedCandidate } from '../derive/derived.js';
import { type Attempt, type Episode, lastEpisodeOf } from './episode.js';
import { causeOf } from './failure.js';
import { isSafe, outsideOf, safeWordsOf } from './safe-words.js';

export type EpisodeOutcome = 'success' | 'partial' | 'failure';

export const PROCEDURE_PREFIX: string = 'procedure.';
const MAX_STEPS: number = 12;
const MAX_FAILURES: number = 5;
const MAX_GOAL_LENGTH: number = 160;
const MAX_KEY_TERMS: number = 6;
const WHEN: RegExp =
  /\b(?:(?:next|last|this) \w+|today|tomorrow|tonight|now|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b/gi;
const COURTESY: RegExp =
  /^(?:(?:hi|hello|hey|ok(?:ay)?|now|next|also|please|(?:can|could|would|will) you|help me(?: to)?|how (?:do|can|should) (?:i|we)|how to|(?:i|we)(?: need| want| would like|['’]d like)(?: you)? to|let['’]s)[,!]? +)+/i;

/** An attempt with the words in which it may be kept. */
export interface WordedAttempt extends Attempt {
  readonly words: string;
}

export interface Lesson {
  readonly episode: Episode;
  readonly goal: string;
  readonly worked: readonly WordedAttempt[];
  readonly failed: readonly WordedAttempt[];
}

/** From the last goal in a session: an instruction if it was reached, and an event for each failure. */
export function learnProcedure(turns: readonly Turn[], outcome: EpisodeOutcome): Derived[] {
  const lesson = lessonOf(turns, outcome);
  return lesson ? derivedFrom(lesson) : [];
}

export function lessonOf(turns: readonly Turn[], outcome: EpisodeOutcome): Lesson | null {
  const episode = lastEpisodeOf(turns);
  if (episode === null) return null;
  const outside = outsideOf(turns);
  const asked = episode.request.replace(COURTESY, '').replace(/(?:,? please)?[.?!]*$/i, '');
  const goal = truncate(asked, MAX_GOAL_LENGTH).replaceAll('"', "'");
  if (goal === '' || !isSafe(goal, outside)) return null;
  const worded = episode.attempts.flatMap((attempt) => {
    const words = safeWordsOf(attempt, outside);
    return words === null ? [] : [{ ...attempt, words }];
  });
  const sound = worded.filter(({ failure }) => failure === null);
  const failed = worded.filter(({ failure }) => failure !== null);
  // When nothing shows what went wrong, it is the last step that did not get there.
  const blamed = outcome === 'failure' && failed.length === 0 ? sound.slice(-1) : failed;
  return {
    episode,
    goal,
    worked:
      outcome === 'success' ? sound.filter(({ words }, i) => words !== sound[i - 1]?.words) : [],
    failed: [...new Map(blamed.map((attempt) => [attempt.words, attempt])).values()].slice(
      -MAX_FAILURES,
    ),
  };
}

/** A model may leave out steps that led nowhere, and word the goal more generally. It writes no step. */
export function refineLesson(lesson: Lesson, kind: string, needed: readonly number[]): Lesson {
  const goal = kind
    .trim()
    .replace(/[.?!]$/, '')
    .replaceAll('"', "'");
  const asked = new Set(contentTermsOf(lesson.goal).map(({ term }) => term));
  const terms = contentTermsOf(goal).map(({ term }) => term);
  const isFaithful =
    goal.length <= MAX_GOAL_LENGTH &&
    terms.length > 0 &&
    terms.filter((term) => asked.has(term)).length >= terms.length / 2 &&
    !/[@/\n]/.test(goal) &&
    isSafe(goal, outsideOf(lesson.episode.turns));
  const worked = lesson.worked.filter((_, i) => needed.includes(i));
  return {
    ...lesson,
    goal: isFaithful ? goal : lesson.goal,
    worked: worked.length > 0 ? worked : lesson.worked,
  };
}

export function derivedFrom(lesson: Lesson): Derived[] {
  const failures = lesson.failed.map((attempt) => failureOf(attempt, lesson));
  // Half of a long procedure would mislead.
  const isWhole = lesson.worked.length > 0 && lesson.worked.length <= MAX_STEPS;
  return isWhole ? [instructionOf(lesson), ...failures] : failures;
}

function generally(text: string): string {
  return text.replace(/\S*[\d@/]\S*/g, ' ');
}

/** The same for goals that differ only in their days, numbers, versions and identifiers. */
function kindOf(goal: string): string {
  const general = generally(goal).replace(WHEN, ' ');
  const terms = contentTermsOf(general.trim() || goal).map(({ term }) => term);
  return terms.slice(0, MAX_KEY_TERMS).sort().join('_');
}

function instructionOf({ episode, goal, worked }: Lesson): Derived {
  const steps = worked.map(({ words }, i) => `${i + 1}. ${words}`).join('; ');
  const candidate = derivedCandidate(
    `For a goal like "${goal}", these steps worked: ${steps}.`,
    {
      type: 'instruction',
      subject: 'assistant',
      topicKey: normaliseTopicKey(PROCEDURE_PREFIX + kindOf(goal)),
      value: normaliseValue(
        worked.map(({ tool, words }) => `${tool ?? ''} ${generally(words)}`).join(' then '),
      ),
      keywords: ['procedure', 'steps', ...new Set(worked.flatMap(({ tool }) => tool ?? []))],
      questions: [goal, `How do I ${goal}?`],
      importance: 0.7,
    },
    [
      ...worked.toReversed().map(({ turn, quote }) => ({ messageId: turn.id, quote })),
      { messageId: episode.goal.id, quote: episode.request },
    ],
  );
  return { kind: 'procedure', candidate, evidence: [] };
}

function failureOf(
  { words, turn, quote, failure }: WordedAttempt,
  { episode, goal }: Lesson,
): Derived {
  const cause = failure?.origin === 'tool' ? causeOf(failure.text) : null;
  const end = failure?.origin === 'tool' ? 'failed' : 'did not help';
  const candidate = derivedCandidate(
    `For the goal "${goal}", the assistant tried to ${words}, which ${end}${cause ? `: ${cause}` : ''}.`,
    {
      type: 'event',
      subject: 'assistant',
      topicKey: normaliseTopicKey(`attempt.${kindOf(goal)}`),
      value: normaliseValue(words),
      keywords: ['failure', 'attempt'],
      questions: [`What failed when trying to ${goal}?`],
      importance: 0.4,
    },
    [
      { messageId: turn.id, quote },
      { messageId: episode.goal.id, quote: episode.request },
    ],
  );
  return {
    kind: 'attempt',
    candidate: { ...candidate, occurredAt: calendarDateOf(turn.said) },
    evidence: [],
  };
}

/** Judges a procedure or a failed attempt against the turns of its session. */
export function checkProcedure({ content, citations }: Candidate, turns: readonly Turn[]): Verdict {
  const cited = citations.map(({ messageId, quote }) =>
    turns.find(({ id, text }) => id === messageId && text.includes(quote)),
  );
  if (cited.length === 0 || cited.includes(undefined))
    return { outcome: 'drop', check: 'quotation', reason: 'It quotes words that were not said.' };
  if (!cited.every((turn) => turn?.origin === 'assistant' || turn?.origin === 'human'))
    return { outcome: 'drop', check: 'evidence', reason: "It rests on a tool's words." };
  const called = [...content.matchAll(/\bcall ([\w.:/-]{1,80})\(/g)].map(([, tool]) => tool);
  if (!called.every((tool) => cited.some((turn) => turn?.text.includes(`Called ${tool}(`))))
    return { outcome: 'drop', check: 'object', reason: 'It names a tool that was not called.' };
  return signOf(content, 'assistant') === null
    ? { outcome: 'pass' }
    : { outcome: 'drop', check: 'inference', reason: 'It carries an order of its own.' };
}
