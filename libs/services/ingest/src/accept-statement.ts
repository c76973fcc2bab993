import { randomUUID } from 'node:crypto';
import {
  type Candidate,
  CandidateId,
  type Given,
  IngestionId,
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
  const { content, speaker, metadata, said, given } = statement;
  const session = await SessionWriter.open(transaction, statement.sessionName);
  const message = session.add(
    {
      callerId: null,
      role: 'user',
      speaker,
      text: content,
      metadata,
      key: null,
      fingerprint: randomUUID(),
    },
    {
      origin: 'remembered',
      said: said ?? { at: transaction.now, offsetMinutes: 0 },
      timeAssumed: said === null,
      inSequence: false,
      revises: false,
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

  const ingestionId = IngestionId.parse(randomUUID());
  const proposal = { of: null, candidates: [candidateId], unread: [], failure: null };
  await transaction.append([
    {
      type: 'ingestion.accepted',
      data: { ingestionId, accepted: 1, duplicates: 0, skipped: 0, follows: [] },
    },
    { type: 'statement.remembered', data: { ingestionId, sessionId: session.id, message } },
    {
      type: 'candidates.proposed',
      data: { ingestionId, ...proposal, producer: CALLER, usage: NO_USAGE },
    },
  ]);
  return { ingestionId, messageId: message.id };
}
