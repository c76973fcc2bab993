import {
  type CloudEvent,
  EVENT_SCHEMA_VERSION,
  NoteContent,
  type ProfileId,
  ProposalContent,
  type RecordedEvent,
  VerdictContent,
} from '#contracts';
import { formatInstant } from '#domain';
import type { Vault } from '#log';

/** Whoever may read the profile also gets, from the vault, the words that its events only point to. */
export async function toCloudEvents(
  vault: Vault,
  profileId: ProfileId,
  events: readonly RecordedEvent[],
): Promise<CloudEvent[]> {
  await vault.load(events.flatMap(textIdsOf));
  return events.map((event) => ({
    specversion: '1.0',
    id: event.id,
    source: `/profiles/${profileId}`,
    type: event.type,
    time: formatInstant(event.recordedAt),
    datacontenttype: 'application/json',
    version: event.version,
    schemaversion: EVENT_SCHEMA_VERSION,
    data: { ...event.data, ...textOf(event, vault) },
  }));
}

function textIdsOf(event: RecordedEvent): (string | null)[] {
  if (event.type !== 'candidates.verified') return [noteOf(event)?.id ?? null];
  return event.data.verdicts.flatMap(({ candidateId, reasonId }) => [candidateId, reasonId]);
}

function textOf(event: RecordedEvent, vault: Vault): object {
  if (event.type !== 'candidates.verified') {
    const note = noteOf(event);
    return note?.id ? { [note.field]: vault.read(NoteContent, note.id).text } : {};
  }
  const verdicts = event.data.verdicts.map((verdict) => {
    const { content } = vault.read(ProposalContent, verdict.candidateId).candidate;
    const ruling = verdict.reasonId && vault.read(VerdictContent, verdict.reasonId);
    return {
      ...verdict,
      content,
      reason: ruling?.reason ?? null,
      corrected: ruling?.corrected?.content ?? null,
    };
  });
  return { verdicts };
}

function noteOf({ type, data }: RecordedEvent): { field: string; id: string | null } | null {
  if (type === 'candidates.proposed') return { field: 'error', id: data.failure?.errorId ?? null };
  if (type === 'work.parked') return { field: 'error', id: data.errorId };
  return type === 'candidates.committed' ? { field: 'anomaly', id: data.anomalyId } : null;
}
