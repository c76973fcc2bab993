import { MemoryId, MessageId } from '#contracts';
import type { Candidate } from '#contracts';
import {
  calendarDateOf,
  chainKey,
  checkCandidate,
  claimOf,
  classifyStatement,
  extractStatements,
  foldTopic,
  occurredAtOf,
} from '#domain';
import type { Turn } from '#domain';

const CONTEXT_TURNS = 6;

export interface Said {
  readonly candidate: Candidate;
  readonly turn: Turn;
}

export interface Dropped extends Said {
  readonly reason: string;
}

export interface Memory {
  readonly sources: readonly [Said, ...Said[]];
  readonly supersededBy: Said | null;
}

const uuid = (n: number): string => `00000000-0000-4000-8000-${String(n).padStart(12, '0')}`;
export const messageId = (n: number): MessageId => MessageId.parse(uuid(n));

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

export function remember(said: Turn): Said {
  const turn: Turn = { ...said, origin: 'remembered' };
  const classification = classifyStatement(turn.text, turn);
  const { subject, type } = classification;
  const occurredAt = occurredAtOf(turn.text, turn.said);
  return {
    turn,
    candidate: { content: turn.text, subject, type, occurredAt, citations: [], classification },
  };
}

/** The memories that one profile's statements fold into. */
export function memoriesOf(statements: readonly Said[]): Memory[] {
  const assertions = statements.map((said, i) => {
    const { classification, occurredAt } = said.candidate;
    return {
      ...claimOf(classification!, occurredAt ?? calendarDateOf(said.turn.said)),
      id: MemoryId.parse(uuid(i)),
      sequence: i,
      position: i,
      trust: 2,
      saidAt: said.turn.said.at,
      heldFrom: classification!.heldFrom,
      amends: null,
      chain: chainKey(classification!),
      said,
    };
  });
  return [...new Set(assertions.map(({ chain }) => chain))]
    .flatMap((key) => foldTopic(assertions.filter(({ chain }) => chain === key)))
    .map(({ assertions: [first, ...repeats], supersededBy }) => ({
      sources: [first.said, ...repeats.map(({ said }) => said)],
      supersededBy: assertions.find(({ id }) => id === supersededBy)?.said ?? null,
    }));
}
