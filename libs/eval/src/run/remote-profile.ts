import { setTimeout } from 'node:timers/promises';
import { z } from 'zod';
import {
  Ingestion,
  Memory,
  Profile,
  Recall,
  type RecallRequest,
  Receipt,
  type RememberRequest,
} from '#contracts';
import { batchesWithin } from '#domain';
import type { Query, Session } from '../data/case.js';
import { at, EvalError } from '../eval-error.js';
import type { Timed } from '../measure/rows.js';
import { Remote } from './remote.js';

/** Well within a server's default limits, which a client cannot ask for. */
const REQUEST = { bytes: 4 * 2 ** 20, messages: 1000 } as const;
const POLL_MS = { first: 10, longest: 100 } as const;
const LAST_ERASURE_MS: number = 30_000;

export type RecallOptions = Partial<
  Pick<RecallRequest, 'limit' | 'maxTokens' | 'minScore' | 'thinkingLevel'>
>;

export class RemoteProfile {
  private readonly path: string;

  constructor(
    private readonly remote: Remote,
    readonly name: string,
  ) {
    const { namespace = 'default' } = remote.address;
    this.path = `/v1/namespaces/${segment(namespace)}/profiles/${segment(name)}`;
  }

  async exists(): Promise<boolean> {
    return (await this.remote.call('GET', this.path, Profile)).body.id !== null;
  }

  /** Sends them all, and waits until each has ended. */
  async ingest(sessions: readonly Session[]): Promise<Ingestion[]> {
    const begun: Ingestion[] = [];
    for (const { place, id: sessionId, timestamp, speaker, metadata, messages } of sessions) {
      for (const batch of batchesWithin(messages, REQUEST.bytes, sizeOf, REQUEST.messages)) {
        const request = { sessionId, timestamp, speaker, metadata, messages: batch, gather: false };
        const sending = this.remote.call('POST', `${this.path}/ingest`, Ingestion, request);
        begun.push((await at(place, sending)).body);
      }
    }
    const ended: Ingestion[] = [];
    for (const ingestion of begun) ended.push(await this.ended(ingestion));
    return ended;
  }

  /** Gives an ingestion only where the memory could not be made at once. */
  async remember(request: RememberRequest): Promise<Ingestion[]> {
    const reply = z.union([Memory, Ingestion]);
    const { body } = await this.remote.call('POST', `${this.path}/remember`, reply, request);
    return 'errors' in body ? [await this.ended(body)] : [];
  }

  async recall(query: Query, options: RecallOptions): Promise<Timed> {
    const request = { ...query, ...options };
    const { body, milliseconds } = await this.remote.call(
      'POST',
      `${this.path}/recall`,
      Recall,
      request,
    );
    return { ...body, milliseconds };
  }

  async erase(sessionId: string, messageId?: string): Promise<void> {
    const message = messageId === undefined ? '' : `/messages/${segment(messageId)}`;
    await this.remote.call(
      'DELETE',
      `${this.path}/sessions/${segment(sessionId)}${message}`,
      Receipt,
    );
  }

  /** Works after an interruption too, which is when it matters most. */
  async eraseAll(): Promise<void> {
    const remote = new Remote(this.remote.address, AbortSignal.timeout(LAST_ERASURE_MS));
    await remote.call('DELETE', this.path, Receipt);
  }

  private async ended(begun: Ingestion): Promise<Ingestion> {
    const path = `${this.path}/ingestions/${begun.id}`;
    let ingestion = begun;
    for (let polls = 0; ingestion.status === 'pending'; polls++) {
      if (polls > 0) await setTimeout(Math.min(POLL_MS.first * polls, POLL_MS.longest));
      ({ body: ingestion } = await this.remote.call('GET', path, Ingestion));
    }
    return ingestion;
  }
}

function sizeOf(message: unknown): number {
  return Buffer.byteLength(JSON.stringify(message)) + 1;
}

/** URLs resolve `.` and `..` however they are encoded, so to erase `..` would erase its parent. */
function segment(name: string): string {
  if (['', '.', '..'].includes(name)) throw new EvalError(`"${name}" cannot be a name or an id.`);
  return encodeURIComponent(name);
}
