import { randomUUID } from 'node:crypto';
import {
  type Candidate,
  CandidateId,
  type Event,
  type Given,
  IngestionId,
  type MessageContent,
  type MessageEntry,
  type MessageId,
  type Metadata,
  type Moment,
  type Producer,
  type ProposalContent,
} from '#contracts';
import { UNNAMED_HUMAN } from '#domain';
import { NO_USAGE } from '#models';
import type { ProfileTransaction } from '#store';
import { SessionWriter } from './session-writer.js';

const CALLER: Producer = { model: 'caller', prompt: 'verbatim' };

/** Text that a caller wants kept as it is. */
export interface Statement {
  readonly content: string;
  readonly sessionName: string;
  readonly speaker: string | null;
  readonly said: Moment | null;
  readonly metadata: Metadata;
  readonly given: Given;
  /** What an edit takes over from the memory that it edits. */
  readonly inherited?: Pick<Candidate, 'subject' | 'occurredAt' | 'classification'>;
}

export interface AcceptedStatement {
  readonly ingestionId: IngestionId;
  readonly messageId: MessageId;
}

/** Stores the text as its own source and proposes it, so that it is committed like any other. */
export async function acceptStatement(
  transaction: ProfileTransaction,
  statement: Statement,
): Promise<AcceptedStatement> {
  const session = await SessionWriter.open(transaction, statement.sessionName);
  const identity = { callerId: null, key: null, fingerprint: randomUUID(), revises: false };
  const { message, candidateId } = putStatement(transaction, session, statement, identity);
  const ingestionId = IngestionId.parse(randomUUID());
  await transaction.append([
    {
      type: 'ingestion.accepted',
      data: { ingestionId, accepted: 1, duplicates: 0, skipped: 0, follows: [] },
    },
    { type: 'statement.remembered', data: { ingestionId, sessionId: session.id, message } },
    proposal(ingestionId, [candidateId]),
  ]);
  return { ingestionId, messageId: message.id };
}

/** Puts the message and its candidate in the vault. The events are the caller's to append. */
export function putStatement(
  transaction: ProfileTransaction,
  session: SessionWriter,
  statement: Statement,
  {
    revises,
    ...identity
  }: Pick<MessageContent, 'callerId' | 'key' | 'fingerprint'> & { revises: boolean },
): { message: MessageEntry; candidateId: CandidateId } {
  const { content, speaker, metadata, said, given } = statement;
  const message = session.add(
    { ...identity, role: 'user', speaker, text: content, metadata },
    {
      origin: 'remembered',
      said: said ?? { at: transaction.now, offsetMinutes: 0 },
      timeAssumed: said === null,
      inSequence: false,
      revises,
    },
  );
  const candidate: Candidate = {
    content,
    subject: UNNAMED_HUMAN,
    type: given.type ?? 'fact',
    occurredAt: null,
    citations: [{ messageId: message.id, quote: content }],
    ...statement.inherited,
  };
  const candidateId = CandidateId.parse(randomUUID());
  transaction.vault.put(candidateId, { candidate, given } satisfies ProposalContent, [message.id]);
  return { message, candidateId };
}

export function proposal(ingestionId: IngestionId, candidates: CandidateId[]): Event {
  const reading = { of: null, candidates, unread: [], failure: null };
  return {
    type: 'candidates.proposed',
    data: { ingestionId, ...reading, producer: CALLER, usage: NO_USAGE },
  };
}
