import { OVERLAP } from '#wire';
import type { Conversation, Entry } from './entry.js';

/** The last turns that were sent of each conversation. */
export class Tails {
  private readonly tails = new WeakMap<Conversation, Entry[]>();

  /** What must be sent again ahead of a run: messages with no id and no time are known only by what they follow. */
  before(conversation: Conversation, run: readonly Entry[]): Entry[] {
    const tail = this.tails.get(conversation) ?? [];
    return tail.length === OVERLAP && run.some(({ knownBy }) => knownBy === 'sequence') ? tail : [];
  }

  sent(conversation: Conversation, run: readonly Entry[]): void {
    const all = [...(this.tails.get(conversation) ?? []), ...run];
    this.tails.set(conversation, all.filter(({ knownBy }) => knownBy !== 'words').slice(-OVERLAP));
  }
}
