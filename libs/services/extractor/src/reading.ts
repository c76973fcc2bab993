import { randomUUID } from 'node:crypto';
import { type Job, putNote } from '#bus';
import {
  type Candidate,
  CandidateId,
  type Event,
  type Passage,
  type Producer,
  type ProposalContent,
  type Usage,
} from '#contracts';
import { CONTEXT_TURNS, mayBeEvidence } from '#domain';
import type { MessageSet, ProfileHandle, ProfileTransaction, StoredMessage } from '#store';

export type ExtractorJob = Job<'extractor'>;

export interface Unread {
  readonly turn: StoredMessage;
  readonly from: number;
  readonly to: number;
}

/** What came of reading some of one job's messages. */
export interface Reading {
  readonly job: ExtractorJob;
  readonly candidates: readonly Candidate[];
  readonly unread: Passage[];
  readonly failure: { readonly passages: Passage[]; readonly reason: string } | null;
  readonly producer: Producer;
  readonly usage: Usage;
}

export async function loadMessages(
  profile: ProfileHandle,
  jobs: readonly ExtractorJob[],
): Promise<MessageSet> {
  const ids = jobs.flatMap(({ event }) => event.data.messages.map(({ id }) => id));
  return profile.read((view) => view.messages.load(ids, CONTEXT_TURNS));
}

/** From the job's checkpoint if it has one, and else all of it that may be evidence. */
export function unreadOf({ work, event }: ExtractorJob, messages: MessageSet): Unread[] {
  if (work.unread)
    return work.unread.flatMap(({ messageId, from, to }) => {
      // It may have been erased since.
      const turn = messages.find(messageId);
      return turn ? { turn, from, to } : [];
    });
  return event.data.messages
    .filter(({ origin }) => mayBeEvidence(origin))
    .map(({ id }) => messages.get(id))
    .map((turn) => ({ turn, from: 0, to: turn.text.length }));
}

export async function propose(
  transaction: ProfileTransaction,
  readings: readonly Reading[],
): Promise<void> {
  await transaction.append(readings.map((reading) => proposalOf(transaction, reading)));
}

function proposalOf(transaction: ProfileTransaction, reading: Reading): Event {
  const { job, unread, producer, usage } = reading;
  const candidates = reading.candidates.map((candidate) => {
    const id = CandidateId.parse(randomUUID());
    // One that cites nothing may still repeat any of what was read.
    const cited = candidate.citations.map(({ messageId }) => messageId);
    const derivedFrom =
      cited.length > 0 ? cited : job.event.data.messages.map((message) => message.id);
    transaction.vault.put(id, { candidate, given: null } satisfies ProposalContent, derivedFrom);
    return id;
  });
  const failure = reading.failure && {
    passages: reading.failure.passages,
    errorId: putNote(
      transaction,
      reading.failure.reason,
      reading.failure.passages.map(({ messageId }) => messageId),
    ),
  };
  const { ingestionId, version: of } = job.work;
  return {
    type: 'candidates.proposed',
    data: { ingestionId, of, candidates, unread, failure, producer, usage },
  };
}
