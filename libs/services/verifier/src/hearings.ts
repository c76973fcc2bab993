import { randomUUID } from 'node:crypto';
import type { Job } from '#bus';
import {
  type CandidateId,
  ContentId,
  type Event,
  type Producer,
  ProposalContent,
  type Usage,
  type Verdict,
  type VerdictContent,
  type VerdictEntry,
} from '#contracts';
import type { ProfileTransaction, ProfileView } from '#store';
import type { Case } from './model/index.js';
import { quarantineToolOrders } from './tool-orders.js';

const CONTEXT_TURNS: number = 3;

export type VerifierJob = Job<'verifier'>;

export interface Hearing {
  readonly job: VerifierJob;
  /** One a candidate, in order. None for what a caller gave, which is its own source. */
  readonly cases: readonly Case[];
}

export interface Ruling {
  readonly job: VerifierJob;
  /** One a candidate, in order. */
  readonly verdicts: readonly Verdict[];
  readonly producer: Producer;
  readonly usage: Usage;
}

/** No extractor proposed it: a caller or the consolidator did. */
export function isGiven({ event }: VerifierJob): boolean {
  return event.data.of === null;
}

export async function loadHearings(
  view: ProfileView,
  jobs: readonly VerifierJob[],
): Promise<Hearing[]> {
  await view.vault.load(jobs.flatMap(({ event }) => event.data.candidates));
  const proposed = jobs.map((job) => ({
    job,
    proposals: isGiven(job)
      ? []
      : job.event.data.candidates.map((id) => view.vault.read(ProposalContent, id)),
  }));
  const citations = proposed.flatMap(({ proposals }) =>
    proposals.flatMap(({ candidate }) => candidate.citations),
  );
  const stored = await view.messages.load(
    [...new Set(citations.map(({ messageId }) => messageId))],
    CONTEXT_TURNS,
  );
  const messages = stored.withoutQuarantined();

  return proposed.map(({ job, proposals }) => ({
    job,
    cases: proposals.map(({ candidate }) => {
      const cited = candidate.citations.flatMap(({ messageId }) => messages.find(messageId) ?? []);
      const turns = new Set(cited.flatMap((message) => [...messages.before(message), message]));
      return { candidate, turns: [...turns].sort((a, b) => a.position - b.position) };
    }),
  }));
}

export async function recordRulings(
  transaction: ProfileTransaction,
  rulings: readonly Ruling[],
): Promise<void> {
  const events = rulings.map(({ job: { work, event }, verdicts, producer, usage }): Event => ({
    type: 'candidates.verified',
    data: {
      ingestionId: work.ingestionId,
      of: work.version,
      proposedBy: event.data.producer,
      verdicts: event.data.candidates.map((id, index) => entryOf(transaction, id, verdicts[index])),
      producer,
      usage,
    },
  }));
  await transaction.append([...(await quarantineToolOrders(transaction, rulings)), ...events]);
}

function entryOf(
  { vault }: ProfileTransaction,
  candidateId: CandidateId,
  verdict: Verdict | undefined,
): VerdictEntry {
  if (!verdict) throw new Error(`Candidate ${candidateId} got no verdict.`);
  if (verdict.outcome === 'pass')
    return { candidateId, outcome: 'pass', check: null, reasonId: null };
  const corrected = verdict.outcome === 'correct' ? verdict.corrected : null;
  const reasonId = ContentId.parse(randomUUID());
  const cited = corrected?.citations.map(({ messageId }) => messageId) ?? [];
  vault.put(reasonId, { reason: verdict.reason, corrected } satisfies VerdictContent, [
    candidateId,
    ...cited,
  ]);
  return { candidateId, outcome: verdict.outcome, check: verdict.check, reasonId };
}
