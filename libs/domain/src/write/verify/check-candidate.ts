import type { Candidate, Verdict } from '#contracts';
import type { Turn } from '../turn.js';
import { checkCompleteness } from './checks/completeness.js';
import { checkInference } from './checks/inference.js';
import { checkMood } from './checks/mood.js';
import { checkNumbers } from './checks/number.js';
import { checkPerson } from './checks/person.js';
import { checkPolarity } from './checks/polarity.js';
import { locateQuotations } from './checks/quotation.js';
import { checkRelation } from './checks/relation.js';
import { checkTime } from './checks/time.js';
import { checkValues } from './checks/values.js';
import { compare } from './compare.js';
import type { Fault } from './comparison.js';
import { saidOfTheSpeaker } from './first-person.js';

/** Recorded with each verdict. Raise it when a change here could change one. */
export const CHECKS_VERSION: string = 'checks-5';

/** The more telling checks come first, because the first to fail names the verdict. */
const CHECKS = [
  checkCompleteness,
  checkTime,
  checkNumbers,
  checkValues,
  checkRelation,
  checkPerson,
  checkPolarity,
  checkMood,
  checkInference,
];

/** A citation, a date and a subject may each need mending. */
const MOST_MENDS = 3;
/** Also what bounds the checks that compare each word with each. */
const LONGEST_STATEMENT = 2000;

function firstFault(candidate: Candidate, turns: readonly Turn[]): Fault | null {
  const citations = locateQuotations(candidate, turns);
  if ('check' in citations) return citations;
  // What an application hands over to be remembered, word for word, is its own proof.
  const given = citations.every(
    ({ turn }) => turn.origin === 'remembered' && turn.text.trim() === candidate.content.trim(),
  );
  if (given) return null;
  if (candidate.content.length > LONGEST_STATEMENT) {
    return {
      check: 'completeness',
      reason: `It is over ${LONGEST_STATEMENT} characters, too long to be one statement.`,
    };
  }
  const comparison = compare(candidate, citations, turns);
  if ('check' in comparison) return comparison;
  for (const check of CHECKS) {
    const fault = check(comparison);
    if (fault !== null) return fault;
  }
  return null;
}

function judge(candidate: Candidate, turns: readonly Turn[]): Verdict {
  const first = firstFault(candidate, turns);
  if (first === null) return { outcome: 'pass' };
  let fault = first;
  for (let mends = 0; fault.mended !== undefined && mends < MOST_MENDS; mends++) {
    const next = firstFault(fault.mended, turns);
    if (next === null) {
      return {
        outcome: 'correct',
        check: first.check,
        reason: first.reason,
        corrected: fault.mended,
      };
    }
    fault = next;
  }
  return { outcome: 'drop', check: fault.check, reason: fault.reason };
}

/**
 * Judges a candidate by code alone. `turns` holds the cited turns and the few before them, in
 * order. A corrected candidate has passed every check.
 */
export function checkCandidate(candidate: Candidate, turns: readonly Turn[]): Verdict {
  const verdict = judge(candidate, turns);
  if (verdict.outcome === 'drop') return verdict;
  const sound = verdict.outcome === 'pass' ? candidate : verdict.corrected;
  const corrected = saidOfTheSpeaker(sound, turns);
  // A true "I" is better kept than lost to a slip in the rewording.
  if (corrected === null || firstFault(corrected, turns) !== null) return verdict;
  if (verdict.outcome === 'correct') return { ...verdict, corrected };
  const reason = 'It speaks in the first person, and does not say whose words they are.';
  return { outcome: 'correct', check: 'entity', reason, corrected };
}
