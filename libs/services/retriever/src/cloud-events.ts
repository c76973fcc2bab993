import type { z } from 'zod';
import {
  type CloudEvent,
  EVENT_SCHEMA_VERSION,
  NoteContent,
  ProposalContent,
  type RecordedEvent,
  VerdictContent,
} from '#contracts';
import { formatInstant } from '#domain';
import type { ProfileView } from '#store';

/** Whoever may read the profile also gets, from the vault, the words that its events only point to. */
export async function toCloudEvents(
  view: ProfileView,
  events: readonly RecordedEvent[],
): Promise<CloudEvent[]> {
  const ids = events.flatMap(textIdsOf).filter((id) => id !== null);
  const erased = await view.erased.among(ids);
  await view.vault.load(ids);
  const read: Read = (schema, id) =>
    id === null || erased.has(id) ? null : view.vault.read(schema, id);
  return events.map((event) => ({
    specversion: '1.0',
    id: event.id,
    source: `/profiles/${view.id}`,
    type: event.type,
    time: formatInstant(event.recordedAt),
    datacontenttype: 'application/json',
    version: event.version,
    schemaversion: EVENT_SCHEMA_VERSION,
    data: { ...event.data, ...textOf(event, read) },
  }));
}

/** Null for what has been erased. */
type Read = <Content>(schema: z.ZodType<Content>, id: string | null) => Content | null;

function textIdsOf(event: RecordedEvent): (string | null)[] {
  if (event.type !== 'candidates.verified') return [noteOf(event)?.id ?? null];
  return event.data.verdicts.flatMap(({ candidateId, reasonId }) => [candidateId, reasonId]);
}

function textOf(event: RecordedEvent, read: Read): object {
  if (event.type !== 'candidates.verified') {
    const note = noteOf(event);
    return note?.id ? { [note.field]: read(NoteContent, note.id)?.text ?? null } : {};
  }
  const verdicts = event.data.verdicts.map((verdict) => {
    const ruling = read(VerdictContent, verdict.reasonId);
    return {
      ...verdict,
      content: read(ProposalContent, verdict.candidateId)?.candidate.content ?? null,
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
