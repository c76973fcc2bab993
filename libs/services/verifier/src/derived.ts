import { type Candidate, type MessageId, ProposalContent, type Verdict } from '#contracts';
import { checkDerived, checkProcedure, isInPlay, type MemorySpan } from '#domain';
import type { ProfileView } from '#store';
import type { VerifierJob } from './hearings.js';
import type { Case } from './model/index.js';

/** What the consolidator proposed, with the messages that it cites and the memories that it rests on. */
export interface DerivedCase extends Case {
  /** Null for what was drawn from a session's messages alone. */
  readonly evidence: readonly MemorySpan[] | null;
}

export async function loadDerived(
  view: ProfileView,
  { event }: VerifierJob,
): Promise<DerivedCase[]> {
  await view.vault.load(event.data.candidates);
  const proposals = event.data.candidates.map((id) => view.vault.read(ProposalContent, id));
  const citedBy = ({ citations }: Candidate): MessageId[] =>
    citations.map(({ messageId }) => messageId);
  const messages = (
    await view.messages.load(proposals.flatMap(({ candidate }) => citedBy(candidate)))
  ).withoutQuarantined();
  const spans = await view.memories.load(
    proposals.flatMap(
      ({ derivation }) => derivation?.restsOn.map(({ memoryId }) => memoryId) ?? [],
    ),
  );
  return proposals.map(({ candidate, derivation }) => ({
    candidate,
    turns: citedBy(candidate)
      .flatMap((id) => messages.find(id) ?? [])
      .sort((a, b) => a.said.at - b.said.at || a.position - b.position),
    evidence:
      derivation?.kind === 'procedure' || derivation?.kind === 'attempt'
        ? null
        : spans.filter(
            (span) =>
              isInPlay(span) && derivation?.restsOn.some(({ memoryId }) => memoryId === span.id),
          ),
  }));
}

export function checkDerivedCase({ candidate, turns, evidence }: DerivedCase): Verdict {
  return evidence ? checkDerived(candidate, evidence) : checkProcedure(candidate, turns);
}
