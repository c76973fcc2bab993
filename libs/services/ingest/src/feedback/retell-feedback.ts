import { DocumentId, type RecordedEvent, type SessionId } from '#contracts';

type Given = RecordedEvent<'feedback.given'>;

/** How an import has renamed things. Undefined for what it left out. */
export interface Renaming {
  idOf(id: string): string | undefined;
  readonly sessions: ReadonlyMap<string, { readonly id: SessionId }>;
}

/** A file's feedback in the receiving profile's ids. Null if the profile `has` that event already. */
export function retellFeedback(
  event: Given,
  renaming: Renaming,
  has: ReadonlySet<string>,
): Given | null {
  if (has.has(event.id)) return null;
  const { sessionId, used } = event.data;
  const data = {
    ...event.data,
    sessionId: (sessionId && renaming.sessions.get(sessionId)?.id) ?? null,
    used: used.flatMap((id) => DocumentId.safeParse(renaming.idOf(id)).data ?? []),
  };
  return { ...event, data };
}
