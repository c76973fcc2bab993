import type { ContentType, MessageEntry, Passage, RecordedEvent } from '#contracts';
import { concernsStanding, contentIdsOf, otherIdsOf, withoutErased } from '#domain';

/** In place of an error or an anomaly that may not travel. Its event still needs one. */
export const NOTE_LEFT_OUT: string = 'Left out.';

export interface Reference {
  readonly type: ContentType;
  readonly id: string;
}

export function entriesOf({ type, data }: RecordedEvent): MessageEntry[] {
  if (type === 'statement.remembered' || type === 'scratchpad.written') return [data.message];
  return type === 'conversation.ingested' ? data.messages : [];
}

/** The content that an event points to, each after what it is derived from. */
export function referencesOf(event: RecordedEvent): Reference[] {
  const { type, data } = event;
  // Its ids may be of either kind, and earlier events have brought them.
  if (type === 'feedback.given') return [];
  const all = (of: ContentType, ids: readonly (string | null | undefined)[]): Reference[] =>
    ids.flatMap((id) => (id ? { type: of, id } : []));
  if (concernsStanding(event)) {
    const link = all('link', [type === 'memory.linked' ? data.contentId : null]);
    return [...all('assertion', [...event.data.assertionIds, ...otherIdsOf(event)]), ...link];
  }
  if ('assertionId' in data) return all('assertion', [data.assertionId]);
  if ('sessionId' in data) {
    const messages = all('message', contentIdsOf(event));
    return messages.length > 0 ? [...all('session', [data.sessionId]), ...messages] : [];
  }
  if (type === 'candidates.proposed')
    return [...all('candidate', data.candidates), ...all('note', [data.failure?.errorId])];
  if (type === 'candidates.verified')
    return data.verdicts.flatMap((each) => [
      ...all('candidate', [each.candidateId]),
      ...all('verdict', [each.reasonId]),
    ]);
  return all('note', contentIdsOf(event));
}

/** An event as it would be with only the content that `stays`, notes apart. Null if that leaves none of it. */
export function narrowed(
  event: RecordedEvent,
  stays: (id: string) => boolean,
): RecordedEvent | null {
  const left = withoutErased(event, new Set(contentIdsOf(event).filter((id) => !stays(id))));
  if (left?.type !== 'candidates.proposed') return left;
  const { unread, failure } = left.data;
  const staying = (passages: Passage[]): Passage[] =>
    passages.filter(({ messageId }) => stays(messageId));
  const rest = {
    unread: staying(unread),
    failure: failure && { ...failure, passages: staying(failure.passages) },
  };
  return { ...left, data: { ...left.data, ...rest } };
}
