import { ProblemError } from '../../errors.js';
import { within } from '../../http/time.js';
import type { Transport } from '../../http/transport.js';
import type { ProfileClient } from '../../routes/profile.js';
import type { IngestRequest } from '../../types.js';
import { Recent } from './recent.js';
import { type Identified, type Turn, TurnIds } from './turn-ids.js';

const MOST_SESSIONS: number = 500;
const MOST_UNSENT: number = 5000;
/** A save that hangs keeps the process alive no longer than this. */
const SAVE_MS: number = 30_000;
/** Few enough for one request, so that a refusal's index is of these. */
const BATCH: number = 16;

export type Envelope = Pick<IngestRequest, 'sessionId' | 'speaker' | 'metadata'>;

/** Kept with the client, because a server makes a new adapter for each request. */
const outboxes = new WeakMap<Transport, Recent<Outbox>>();

/** Sends one session's turns in order. What could not be sent goes with the next. */
export class Outbox {
  private readonly ids = new TurnIds();
  private readonly unsent = new Recent<{ message: Identified; envelope: Envelope }>(MOST_UNSENT);
  private queue: Promise<void> = Promise.resolve();

  private constructor(private readonly profile: ProfileClient) {}

  static of(profile: ProfileClient, sessionId = 'default'): Outbox {
    const { transport, base } = profile.routes;
    const sessions = outboxes.get(transport) ?? new Recent<Outbox>(MOST_SESSIONS);
    const key = `${base}/${sessionId}`;
    const outbox = sessions.get(key) ?? new Outbox(profile);
    outboxes.set(transport, sessions.set(key, outbox));
    return outbox;
  }

  /** Never rejects. */
  save(turn: Turn, envelope: Envelope, onError: (error: unknown) => void): Promise<void> {
    const earlier = this.queue;
    this.queue = within(SAVE_MS, undefined, async (signal) => {
      await earlier;
      for (const message of await this.ids.unseenIn(turn))
        if (!this.unsent.has(message.id)) this.unsent.set(message.id, { message, envelope });
      while (this.unsent.size > 0) await this.sendSome(signal, onError);
    }).catch(onError);
    return this.queue;
  }

  private async sendSome(signal: AbortSignal, onError: (error: unknown) => void): Promise<void> {
    const next = [...this.unsent.values()].slice(0, BATCH);
    const envelope = next[0]?.envelope;
    const messages = next
      .filter((each) => each.envelope === envelope)
      .map(({ message }) => message);
    try {
      await this.profile.ingest(messages, { ...envelope, format: 'chat-completions', signal });
      for (const { id } of messages) this.unsent.delete(id);
    } catch (error) {
      if (!isFinal(error)) throw error;
      onError(error);
      // One message that the policy refuses must not cost the others. What was said without consent
      // must not be stored once it is given.
      const index = /^messages\[(\d+)]/.exec(error.problem.errors?.[0]?.field ?? '')?.[1];
      const refused = messages[Number(index)];
      if (refused) this.unsent.delete(refused.id);
      else this.unsent.clear();
    }
  }
}

function isFinal(error: unknown): error is ProblemError {
  return error instanceof ProblemError && error.status < 500 && ![408, 429].includes(error.status);
}
