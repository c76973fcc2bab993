import { MemoryId, MessageId } from '#contracts';
import type { Candidate } from '#contracts';
import { calendarDateOf, parseMoment } from '../../time/index.js';
import { extractStatements } from './index.js';
import { chainKey, claimOf, foldTopic } from '../fold/index.js';
import type { Turn } from '../turn.js';
import { classifyStatement, occurredAtOf } from '../classify/index.js';

const START = parseMoment('2021-03-10T09:00:00Z');
const uuid = (n: number) => `00000000-0000-4000-8000-${String(n).padStart(12, '0')}`;

export const messageId = (n: number) => MessageId.parse(uuid(n));

export type Line = string | (Partial<Turn> & { text: string });

/** Turns a minute apart. A plain string is the unnamed user's. */
export function turnsOf(...lines: Line[]): Turn[] {
  return lines.map((line, i) => ({
    id: messageId(i),
    origin: 'human',
    speaker: null,
    said: { ...START, at: START.at + i * 60_000 },
    ...(typeof line === 'string' ? { text: line } : line),
  }));
}

export interface Said {
  readonly candidate: Candidate;
  readonly turn: Turn;
}

export function extracted(turns: readonly Turn[]): Said[] {
  return turns.flatMap((turn, i) =>
    extractStatements(turn, turns.slice(Math.max(0, i - 6), i)).map((candidate) => ({
      candidate,
      turn,
    })),
  );
}

export function remembered(turns: readonly Turn[]): Said[] {
  return turns.map((said) => {
    const turn: Turn = { ...said, origin: 'remembered' };
    const classification = classifyStatement(turn.text, turn);
    const { subject, type } = classification;
    const occurredAt = occurredAtOf(turn.text, turn.said);
    return {
      turn,
      candidate: { content: turn.text, subject, type, occurredAt, citations: [], classification },
    };
  });
}

export interface Remembered {
  readonly sources: readonly [Said, ...Said[]];
  readonly supersededBy: Said | null;
  readonly reason: string | null;
}

/** The memories that the fold makes of these statements. */
export function memoriesOf(statements: readonly Said[]): Remembered[] {
  const assertions = statements.map((said, i) => {
    const classification = said.candidate.classification!;
    return {
      ...claimOf(classification, said.candidate.occurredAt ?? calendarDateOf(said.turn.said)),
      id: MemoryId.parse(uuid(i)),
      sequence: i,
      position: i,
      trust: 2,
      saidAt: said.turn.said.at,
      heldFrom: classification.heldFrom,
      amends: null,
      chain: chainKey(classification),
      said,
    };
  });
  return [...new Set(assertions.map(({ chain }) => chain))]
    .flatMap((key) => foldTopic(assertions.filter(({ chain }) => chain === key)))
    .map(({ assertions: [first, ...repeats], supersededBy, reason }) => ({
      sources: [first.said, ...repeats.map(({ said }) => said)],
      supersededBy: assertions.find(({ id }) => id === supersededBy)?.said ?? null,
      reason,
    }));
}

export function contentsOf(...lines: Line[]): string[] {
  return extracted(turnsOf(...lines)).map(({ candidate }) => candidate.content);
}

/** What is current after these turns. */
export function currentAfter(...lines: Line[]): string[] {
  return memoriesOf(extracted(turnsOf(...lines)))
    .filter(({ supersededBy }) => supersededBy === null)
    .map(({ sources }) => sources[0].candidate.content);
}

export const assistant = (text: string): Line => ({ text, origin: 'assistant' });
