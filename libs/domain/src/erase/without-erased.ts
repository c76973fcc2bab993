import type { RecordedEvent } from '#contracts';
import { concernsStanding, otherIdsOf, withIds } from '../lifecycle/standing-event.js';

/** The vault rows that an event points to. */
export function contentIdsOf(event: RecordedEvent): string[] {
  if (concernsStanding(event)) {
    const own = event.type === 'memory.linked' ? [event.data.contentId] : [];
    return [...event.data.assertionIds, ...otherIdsOf(event), ...own];
  }
  const { type, data } = event;
  if ('assertionId' in data) return [data.assertionId];
  switch (type) {
    case 'conversation.ingested':
      return data.messages.map(({ id }) => id);
    case 'statement.remembered':
    case 'scratchpad.written':
      return [data.message.id];
    case 'candidates.proposed':
      return [...data.candidates, ...(data.failure ? [data.failure.errorId] : [])];
    case 'candidates.verified':
      return data.verdicts.flatMap(({ candidateId, reasonId }) => [
        candidateId,
        ...(reasonId ? [reasonId] : []),
      ]);
    case 'candidates.committed':
      return data.anomalyId ? [data.anomalyId] : [];
    case 'vectors.stored':
      return data.documents.flatMap(({ vectorsId }) => vectorsId ?? []);
    case 'feedback.given':
      return [...data.used, ...(data.sessionId ? [data.sessionId] : [])];
    case 'work.parked':
      return [data.errorId];
    default:
      return [];
  }
}

/** An event as it would be had the erased content never come. Null if that was all of it. */
export function withoutErased(
  event: RecordedEvent,
  erased: ReadonlySet<string>,
): RecordedEvent | null {
  const stays = (id: string | null): boolean => id === null || !erased.has(id);
  if (event.type === 'memory.linked' && !stays(event.data.contentId)) return null;
  if (concernsStanding(event)) return withIds(event, (id) => (stays(id) ? id : undefined));
  if ('assertionId' in event.data) return stays(event.data.assertionId) ? event : null;
  switch (event.type) {
    case 'statement.remembered':
    case 'scratchpad.written':
      return stays(event.data.message.id) ? event : null;
    case 'conversation.ingested':
      return {
        ...event,
        data: { ...event.data, messages: event.data.messages.filter(({ id }) => stays(id)) },
      };
    case 'candidates.proposed':
      return { ...event, data: { ...event.data, candidates: event.data.candidates.filter(stays) } };
    case 'candidates.verified': {
      const verdicts = event.data.verdicts.filter(
        (each) => stays(each.candidateId) && stays(each.reasonId),
      );
      return { ...event, data: { ...event.data, verdicts } };
    }
    case 'vectors.stored': {
      const documents = event.data.documents.filter(({ vectorsId }) => stays(vectorsId));
      return { ...event, data: { ...event.data, documents } };
    }
    case 'feedback.given': {
      const { used, sessionId } = event.data;
      const left = { used: used.filter(stays), sessionId: stays(sessionId) ? sessionId : null };
      return { ...event, data: { ...event.data, ...left } };
    }
    default:
      return event;
  }
}
