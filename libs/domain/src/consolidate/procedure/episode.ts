import { contentTermsOf } from '../../recall/query/query-terms.js';
import { truncate } from '../../text/clean-text.js';
import { sentencesOf } from '../../write/grammar/sentences.js';
import type { Turn } from '../../write/turn.js';
import { complains, isFailure } from './failure.js';
import { type Step, stepsIn } from './steps.js';

export interface Attempt extends Step {
  /** The result, the complaint or the admission that shows that it failed. */
  readonly failure: Turn | null;
}

/** The work on one goal. */
export interface Episode {
  readonly goal: Turn;
  /** The sentence of it that asks. */
  readonly request: string;
  readonly attempts: readonly Attempt[];
  /** From the goal on. */
  readonly turns: readonly Turn[];
}

export const MAX_EPISODE_TURNS: number = 200;
const MAX_GOAL_LENGTH: number = 2_000;
const GOES_ON: RegExp =
  /^\W*(?:yes|yeah|yep|no|nope|ok(?:ay)?|sure|thanks?|thank you|great|perfect|good|nice|go (?:on|ahead)|continue|proceed|carry on|try|retry|do (?:it|that)|that|it|still|same)\b/i;
const TURNS_TO: RegExp = /\b(?:now|next|also|another|can you|could you)\b/i;
const ASKS: RegExp =
  /\b(?:please|can you|could you|would you|help me|how (?:do|can|should|to)|i (?:need|want|would like)|i['’]d like|let['’]s)\b/i;

/** The last goal in a session's turns on which the assistant took steps. */
export function lastEpisodeOf(session: readonly Turn[]): Episode | null {
  const turns = session.slice(-MAX_EPISODE_TURNS);
  const starts = turns.flatMap((turn, i) => (setsAGoal(turn, turns.slice(0, i)) ? [i] : []));
  for (const [n, start] of [...starts.entries()].reverse()) {
    const own = turns.slice(start, starts[n + 1]);
    const [goal] = own;
    const attempts = attemptsIn(own);
    if (goal && attempts.length > 0)
      return { goal, request: requestIn(goal), attempts, turns: own };
  }
  return null;
}

function setsAGoal({ origin, text }: Turn, before: readonly Turn[]): boolean {
  const opening = truncate(text, MAX_GOAL_LENGTH);
  if (origin !== 'human' || contentTermsOf(opening).length < 2) return false;
  if (!before.some((turn) => turn.origin === 'assistant')) {
    return !before.some((turn) => turn.origin === 'human') || ASKS.test(opening);
  }
  const last = before.findLast((turn) => turn.origin === 'assistant')?.text ?? '';
  const answers = last.trimEnd().endsWith('?') && !/\b(?:else|help)\b[^.]*$/i.test(last.slice(-80));
  if (complains(opening) && before.some((turn) => stepsIn(turn).length > 0)) return false;
  return !(answers || GOES_ON.test(opening)) || (TURNS_TO.test(opening) && ASKS.test(opening));
}

function requestIn({ text }: Turn): string {
  const sentences = sentencesOf(truncate(text, MAX_GOAL_LENGTH)).map((sentence) => sentence.text);
  const telling = sentences.filter((sentence) => contentTermsOf(sentence).length >= 2);
  const asking = telling.find(
    (sentence) => ASKS.test(sentence) && !/\b(?:it|this|that|help)\W*$/.test(sentence),
  );
  return asking ?? telling[0] ?? sentences[0] ?? '';
}

/** A result answers the oldest open call of its tool, or else the oldest open call. */
export function attemptsIn(turns: readonly Turn[]): Attempt[] {
  const steps: Step[] = [];
  const failures = new Map<Step, Turn>();
  let open: Step[] = [];
  let sinceHuman: Step[] = [];
  for (const turn of turns) {
    if (turn.origin === 'assistant') {
      const taken = stepsIn(turn);
      steps.push(...taken);
      sinceHuman.push(...taken);
      // In words, it is the last step that a result answers.
      if (taken.length > 0) open = taken[0]?.tool === null ? taken.slice(-1) : taken;
      for (const step of taken) if (step.isAdmittedFailure) failures.set(step, turn);
    } else if (turn.origin === 'tool') {
      const call = open.find(({ tool }) => tool === turn.speaker) ?? open[0];
      open = open.filter((step) => step !== call);
      if (call && isFailure(turn.text, call.tool)) failures.set(call, turn);
    } else if (turn.origin === 'human') {
      if (complains(turn.text)) for (const step of sinceHuman) failures.set(step, turn);
      sinceHuman = [];
    }
  }
  // Where tools were called, the assistant's prose only narrates the calls.
  const calls = steps.filter(({ tool }) => tool !== null);
  return (calls.length > 0 ? calls : steps).map((step) => ({
    ...step,
    failure: failures.get(step) ?? null,
  }));
}
