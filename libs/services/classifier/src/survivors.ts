import type { Job } from '#bus';
import {
  type Candidate,
  type CandidateId,
  type CitedMessage,
  type Given,
  type Metadata,
  ProposalContent,
  VerdictContent,
} from '#contracts';
import { isHuman } from '#domain';
import type { ProfileView, StoredMessage } from '#store';

export type ClassifierJob = Job<'classifier'>;

/** A candidate that the verifier let through, in its corrected form if it has one. */
export interface Survivor {
  readonly job: ClassifierJob;
  readonly id: CandidateId;
  readonly candidate: Candidate;
  readonly given: Given | null;
  readonly derivation: ProposalContent['derivation'];
  /** Its turn's. What is derived has only what all of its sources share. */
  readonly metadata: Metadata;
  /** The message that makes the claim, which is the first of `sources`. */
  readonly turn: StoredMessage;
  readonly sources: [CitedMessage, ...CitedMessage[]];
}

export async function loadSurvivors(
  view: ProfileView,
  jobs: readonly ClassifierJob[],
): Promise<Survivor[]> {
  const passed = jobs.flatMap((job) =>
    job.event.data.verdicts
      .filter(({ outcome }) => outcome !== 'drop')
      .map((verdict) => ({ job, ...verdict })),
  );
  await view.vault.load(passed.flatMap(({ candidateId, reasonId }) => [candidateId, reasonId]));
  const proposals = passed.map(({ job, candidateId: id, reasonId }) => {
    const { candidate, given, derivation } = view.vault.read(ProposalContent, id);
    const corrected = reasonId && view.vault.read(VerdictContent, reasonId).corrected;
    return { job, id, candidate: corrected ?? candidate, given, derivation };
  });

  const citedIds = [
    ...new Set(
      proposals.flatMap(({ candidate }) => candidate.citations.map(({ messageId }) => messageId)),
    ),
  ];
  const messages = await view.messages.load(citedIds);
  const sessionName = await view.sessions.namesOf(citedIds.map((id) => messages.get(id).sessionId));

  return proposals.map((proposal) => {
    const { subject, citations } = proposal.candidate;
    const [claim, ...context] = citations
      .map(({ messageId, quote }) => ({ message: messages.get(messageId), quote }))
      .sort((a, b) => (proposal.derivation ? 0 : compareAsClaim(a.message, b.message, subject)))
      .map(({ message: { id: messageId, sessionId, position, callerId }, quote }): CitedMessage => {
        return {
          messageId,
          sessionId,
          position,
          callerId,
          quote,
          sessionName: sessionName(sessionId),
        };
      });
    if (!claim) throw new Error(`Candidate ${proposal.id} passed with no citation.`);
    const turn = messages.get(claim.messageId);
    const others = proposal.derivation
      ? context.map(({ messageId }) => messages.get(messageId))
      : [];
    const shared = Object.entries(turn.metadata).filter(([key, value]) =>
      others.every(({ metadata }) => metadata[key] === value),
    );
    return {
      ...proposal,
      turn,
      metadata: Object.fromEntries(shared),
      sources: [claim, ...context],
    };
  });
}

/** The latest human turn makes the claim, unless it is about what the assistant did. */
function compareAsClaim(a: StoredMessage, b: StoredMessage, subject: string): number {
  const humanFirst =
    subject === 'assistant' ? 0 : Number(isHuman(b.origin)) - Number(isHuman(a.origin));
  return humanFirst || b.position - a.position;
}
