import { randomUUID } from 'node:crypto';
import {
  type MessageContent,
  type MessageEntry,
  MessageId,
  type SessionContent,
  SessionId,
} from '#contracts';
import type { ProfileTransaction, SessionEnd } from '#store';

type Placing = Omit<MessageEntry, 'id' | 'position' | 'sequence'> & {
  readonly inSequence: boolean;
};

/** Puts messages in the vault at the end of a session, which the first of them brings into being. */
export class SessionWriter {
  readonly id: SessionId;
  private length: number;
  private sequenceLength: number;

  private constructor(
    private readonly transaction: ProfileTransaction,
    private readonly name: string,
    readonly stored: SessionEnd | null,
  ) {
    this.id = stored?.id ?? SessionId.parse(randomUUID());
    this.length = stored?.length ?? 0;
    this.sequenceLength = stored?.sequenceLength ?? 0;
  }

  static async open(transaction: ProfileTransaction, name: string): Promise<SessionWriter> {
    return new SessionWriter(transaction, name, await transaction.sessions.named(name));
  }

  /** Returns the entry for the event that records it. */
  add(content: MessageContent, { inSequence, ...placing }: Placing): MessageEntry {
    const { vault } = this.transaction;
    if (this.length === 0) vault.put(this.id, { name: this.name } satisfies SessionContent, []);
    const id = MessageId.parse(randomUUID());
    vault.put(id, content, [this.id]);
    return {
      id,
      position: this.length++,
      sequence: inSequence ? this.sequenceLength++ : null,
      ...placing,
    };
  }
}
