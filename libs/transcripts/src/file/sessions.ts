import type { Conversation, Entry } from './entry.js';

export interface Survey {
  readonly conversations: number;
  readonly messages: number;
  /** Messages with nothing to read, which are not sent. */
  readonly skipped: number;
}

/** A file is read through first, so that a fault late in it leaves nothing half sent. */
export async function survey(entries: AsyncIterable<Entry>): Promise<Survey> {
  const seen = new WeakSet<Conversation>();
  let [conversations, messages, skipped] = [0, 0, 0];
  for await (const entry of entries) {
    if (!seen.has(entry.conversation)) conversations++;
    seen.add(entry.conversation);
    if (entry.message === undefined) skipped += entry.skipped;
    else messages++;
  }
  return { conversations, messages, skipped };
}

/** The messages to send, each with its request's envelope. One with no session takes its file's name. */
export async function* inSessions(
  entries: AsyncIterable<Entry>,
  file: { readonly name: string; readonly conversations: number },
  amend: (envelope: Conversation) => Conversation = (envelope) => envelope,
): AsyncGenerator<Entry> {
  const envelopes = new WeakMap<Conversation, Conversation>();
  let count = 0;
  for await (const entry of entries) {
    let conversation = envelopes.get(entry.conversation);
    if (!conversation) {
      const { isCall, ...own } = entry.conversation;
      count++;
      const name = file.conversations > 1 && !isCall ? `${file.name}#${count}` : file.name;
      conversation = amend({ ...own, sessionId: own.sessionId ?? name });
      envelopes.set(entry.conversation, conversation);
    }
    if (entry.message !== undefined) yield { ...entry, conversation };
  }
}
