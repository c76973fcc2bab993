import { digest } from '../digest.js';
import { Recent } from './recent.js';
import type { Said } from './said.js';

const MOST_KNOWN: number = 5000;

export interface Turn {
  readonly prompt: readonly Said[];
  readonly reply: readonly Said[];
  /** Stands for the history, where the vendor keeps that. */
  readonly after?: string | undefined;
}

export type Identified = Said & { readonly id: string };

/**
 * Gives one session's messages ids that any process would give them, so that the server knows each
 * that comes again. Its own lining up would not do: agents regenerate replies, trim their history,
 * and drop tool calls from it.
 */
export class TurnIds {
  /** What each message followed when it was first seen. */
  private readonly followed = new Recent<string>(MOST_KNOWN);
  private lastOpening = { id: '', before: '' };
  private lastId = '';

  /** The messages that this turn adds, and those of its history that were not seen before. */
  async unseenIn({ prompt, reply, after }: Turn): Promise<Identified[]> {
    const messages = await byWords([...prompt, ...reply], after);
    const [first] = messages;
    if (!first) return [];
    // With no history, a prompt follows the turn before it, unless it is that turn again.
    if (prompt.length === 1 && first.id !== this.lastOpening.id)
      this.lastOpening = { id: first.id, before: this.lastId };

    const unseen: Identified[] = [];
    let before = prompt.length === 1 ? this.lastOpening.before : '';
    for (const [index, message] of messages.entries()) {
      const followed = this.followed.get(message.id);
      const isAdded = index >= prompt.length - 1;
      // The same words after something else are said anew: Turin, Basel, Turin.
      const isAnew = isAdded && followed !== undefined && followed !== before;
      const id = isAnew ? await digest(message.id, before) : message.id;
      if (isAdded || followed === undefined) unseen.push({ ...message, id });
      this.followed.set(message.id, followed ?? before);
      before = id;
    }
    this.lastId = before;
    return unseen;
  }
}

/** By what each says, and how often that came before it. */
async function byWords(messages: readonly Said[], after = ''): Promise<Identified[]> {
  const counts = new Map<string, number>();
  return Promise.all(
    messages.map(async (message) => {
      const { role, name, content, tool_call_id: answered, tool_calls: [call] = [] } = message;
      // Frameworks rewrite a call's arguments before they send it back.
      const print = JSON.stringify([role, name, content, answered, call?.id, call?.function.name]);
      const count = counts.get(print) ?? 0;
      counts.set(print, count + 1);
      return { ...message, id: await digest(print, count, after) };
    }),
  );
}
