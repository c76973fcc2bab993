import type { MessageContent, MessageId, SessionId } from '#contracts';
import { blanked, mayBeEvidence, type Turn, type Withheld } from '#domain';

export interface StoredMessage extends Turn, Omit<MessageContent, keyof Turn> {
  readonly sessionId: SessionId;
  readonly position: number;
  readonly timeAssumed: boolean;
  readonly recordedAt: number;
  readonly revisedAt: number | null;
  readonly outdatedAt: number | null;
  /** The stretches of its text that are quarantined or forgotten. */
  readonly withheld: readonly Withheld[];
}

/** Some messages, with those that led up to them. */
export class MessageSet {
  private readonly byId: Map<MessageId, StoredMessage>;
  private readonly byPlace: Map<string, StoredMessage>;

  constructor(
    messages: readonly StoredMessage[],
    private readonly reach: number,
  ) {
    this.byId = new Map(messages.map((message) => [message.id, message]));
    this.byPlace = new Map(
      messages.map((message) => [`${message.sessionId}/${message.position}`, message]),
    );
  }

  /** As the stages, their models and the index may read them. */
  withoutQuarantined(): MessageSet {
    const messages = [...this.byId.values()].map((each) => ({ ...each, text: blanked(each) }));
    return new MessageSet(messages, this.reach);
  }

  find(id: MessageId): StoredMessage | undefined {
    return this.byId.get(id);
  }

  get(id: MessageId): StoredMessage {
    const message = this.find(id);
    if (!message) throw new Error(`Message ${id} is not stored.`);
    return message;
  }

  /** The turns just before a message, oldest first, without system text and the like. */
  before({ sessionId, position }: StoredMessage): StoredMessage[] {
    return Array.from({ length: this.reach }, (_, index) => position - this.reach + index)
      .flatMap((earlier) => this.byPlace.get(`${sessionId}/${earlier}`) ?? [])
      .filter(({ origin }) => mayBeEvidence(origin));
  }
}
