import { checkCandidate, extractStatements } from '#domain';
import type { Turn } from '#domain';
/* eslint-disable @nx/enforce-module-boundaries -- fixtures are no part of a library's exports */
import type { Said } from '../../../libs/domain/src/write/extract/conversation.fixtures.js';

export {
  memoriesOf,
  messageId,
  remembered,
  type Said,
} from '../../../libs/domain/src/write/extract/conversation.fixtures.js';

const CONTEXT_TURNS = 6;

export interface Dropped extends Said {
  readonly reason: string;
}

/** What the rules extract from one session and the verifier lets through. */
export function extractSession(turns: readonly Turn[]): { passed: Said[]; dropped: Dropped[] } {
  const passed: Said[] = [];
  const dropped: Dropped[] = [];
  for (const [i, turn] of turns.entries()) {
    const before = turns.slice(Math.max(0, i - CONTEXT_TURNS), i);
    for (const candidate of extractStatements(turn, before)) {
      const verdict = checkCandidate(candidate, [...before, turn]);
      if (verdict.outcome === 'drop') dropped.push({ candidate, turn, reason: verdict.reason });
      else
        passed.push({
          candidate:
            verdict.outcome === 'pass' ? candidate : { ...candidate, ...verdict.corrected },
          turn,
        });
    }
  }
  return { passed, dropped };
}
