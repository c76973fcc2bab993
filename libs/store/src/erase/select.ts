import { z } from 'zod';
import { type MemoryId, MessageId } from '#contracts';
import { gistOf, type MemorySpan } from '#domain';
import type { ProfileView } from '../profile-view.js';
import type { StoredMessage } from '../tables/message-set.js';
import { Tags } from '../tags.js';

const PAGE: number = 1000;

/** Finds the messages that an erasure starts from. */
export type Selection = (view: ProfileView) => Promise<MessageId[]>;

/** Its older versions go too, or one of them would be current again. */
export function memorySelection(id: MemoryId): Selection {
  return async ({ memories }) => {
    const [memory, chain] = [await memories.find(id), await memories.history(id)];
    if (!memory) return [];
    const successors = new Map(chain.map((span) => [span.id, span.supersededBy]));
    const leadsToIt = ({ id: start }: MemorySpan): boolean => {
      let at: MemoryId | null | undefined = start;
      while (at && at !== memory.id) at = successors.get(at);
      return at === memory.id;
    };
    return [memory, ...chain.filter(leadsToIt)].flatMap((span) =>
      gistOf(span).cited.map(({ messageId }) => messageId),
    );
  };
}

export function sessionSelection(name: string): Selection {
  return async (view) => idsWhere(view, 'session_id = $1', [(await view.sessions.named(name))?.id]);
}

/** By the caller's id, or by Annals' own for a message that had none. */
export function messageSelection(sessionName: string, id: string): Selection {
  return async (view) =>
    idsMatching(
      view,
      await sessionSelection(sessionName)(view),
      (message) => message.callerId === id || message.id === id,
    );
}

/** Whoever a filter on `speaker` means: the name, or `user`, `assistant` or `tool` for the unnamed. */
export function speakerSelection(name: string): Selection {
  return async (view) => {
    const tags = new Tags(view.key);
    const isTheirs = (message: StoredMessage): boolean =>
      tags.ofSpeaker(message) === tags.of('speaker', name);
    return idsMatching(view, await idsWhere(view, 'true', []), isTheirs);
  };
}

/** A message that is dated in the future is as old as its record. */
export function ageSelection(before: number): Selection {
  return (view) => idsWhere(view, 'least(said_at, recorded_at) < $1', [before]);
}

export function idSelection(ids: readonly string[]): Selection {
  return (view) => idsWhere(view, 'id = any($1)', [ids]);
}

export async function idsWhere(
  { sql }: ProfileView,
  condition: string,
  values: unknown[],
): Promise<MessageId[]> {
  const rows = await sql.rows(
    z.object({ id: MessageId }),
    `select id from messages where ${condition}`,
    values,
  );
  return rows.map(({ id }) => id);
}

/** Reads them a page at a time, since a profile's text may not fit in memory. */
export async function* messagesOf(
  view: ProfileView,
  ids: readonly MessageId[],
): AsyncGenerator<StoredMessage> {
  for (let start = 0; start < ids.length; start += PAGE) {
    const page = ids.slice(start, start + PAGE);
    const loaded = await view.messages.load(page);
    yield* page.map((id) => loaded.get(id));
  }
}

async function idsMatching(
  view: ProfileView,
  ids: readonly MessageId[],
  matches: (message: StoredMessage) => boolean,
): Promise<MessageId[]> {
  const found: MessageId[] = [];
  for await (const message of messagesOf(view, ids)) if (matches(message)) found.push(message.id);
  return found;
}
