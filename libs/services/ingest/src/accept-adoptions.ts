import { randomUUID } from 'node:crypto';
import { type CandidateId, type Event, IngestionId } from '#contracts';
import { batchesWithin, buriedBy, groupBy, identify } from '#domain';
import type { ProfileTransaction } from '#store';
import { NOTHING_KNOWN } from './accept-conversation.js';
import { proposal, putStatement, type Statement } from './accept-statement.js';
import { withIdentity } from './incoming.js';
import { SessionWriter } from './session-writer.js';

const CANDIDATES_AN_EVENT: number = 50;

export interface Adoption extends Statement {
  /** In the system that it came from. */
  readonly id: string;
}

/** Keeps another system's memories word for word, but for those that are here or were erased. */
export async function acceptAdoptions(
  transaction: ProfileTransaction,
  adoptions: readonly Adoption[],
): Promise<IngestionId> {
  const ingestionId = IngestionId.parse(randomUUID());
  const events: Event[] = [];
  const candidates: CandidateId[] = [];
  const originals = new Set<IngestionId>();
  for (const [name, own] of groupBy(adoptions, ({ sessionName }) => sessionName)) {
    const sent = own.map((statement, index) => {
      const { id, speaker, content: text } = statement;
      const parts = [{ origin: 'remembered', text } as const];
      const message = { index, id, role: 'user', speaker, said: null, parts };
      const { key, fingerprint } = withIdentity(message, name, transaction.key);
      return { statement, key, fingerprint, inSequence: false };
    });
    const isBuried = buriedBy(await transaction.erased.tombstonesFor(sent));
    const incoming = sent.filter((each) => !isBuried(each));
    const session = await SessionWriter.open(transaction, name);
    const known = session.stored && (await transaction.messages.matching(session.stored, incoming));
    const identities = identify(incoming, known ?? NOTHING_KNOWN);
    for (const [index, { statement, key, fingerprint }] of incoming.entries()) {
      if (identities[index] === 'duplicate') {
        for (const id of known?.ingestionsOf(fingerprint) ?? []) originals.add(id);
        continue;
      }
      const revises = identities[index] === 'revision';
      const identity = { callerId: statement.id, key, fingerprint, revises };
      const { message, candidateId } = putStatement(transaction, session, statement, identity);
      candidates.push(candidateId);
      events.push({
        type: 'statement.remembered',
        data: { ingestionId, sessionId: session.id, message },
      });
    }
  }
  const follows = await transaction.ingestions.pendingAmong([...originals]);
  const counts = {
    accepted: events.length,
    duplicates: adoptions.length - events.length,
    skipped: 0,
  };
  if (events.length === 0 && follows.length === 0)
    events.push({ type: 'ingestion.completed', data: { ingestionId, status: 'done' } });
  await transaction.append([
    { type: 'ingestion.accepted', data: { ingestionId, ...counts, follows } },
    ...events,
    ...batchesWithin(candidates, CANDIDATES_AN_EVENT, () => 1).map((batch) =>
      proposal(ingestionId, batch),
    ),
  ]);
  return ingestionId;
}
