import { setTimeout } from 'node:timers/promises';
import { SearchError } from '../port.js';
import type { Connection } from './connection.js';
import { refusalOf } from './failure.js';

/** A larger document goes alone. */
const MAX_REQUEST_BYTES = 4 * 1024 * 1024;
/** Under load, refreshes start at least this far apart. */
const REFRESH_SPACING_MS = 200;

export interface Write {
  readonly alias: string;
  readonly id: string;
  readonly routing: string;
  /** The server keeps the write with the highest, in whatever order they arrive. */
  readonly stamp: number;
  readonly body: object;
}

interface Waiting {
  readonly lines: readonly [action: string, body: string];
  readonly bytes: number;
  readonly resolve: (isKept: boolean) => void;
  readonly reject: (error: unknown) => void;
}

/** Sends one request at a time, each with whatever any profile has written since the last. */
export class BulkQueue {
  readonly #connection: Connection;
  readonly #refresh: boolean;
  readonly #waiting: Waiting[] = [];
  #isSending = false;

  /** With `refresh`, a write resolves once all that its shard has taken can be found. */
  constructor(connection: Connection, { refresh }: { readonly refresh: boolean }) {
    this.#connection = connection;
    this.#refresh = refresh;
  }

  /** False if the server holds something later. */
  write({ alias, id, routing, stamp, body }: Write): Promise<boolean> {
    const index = { _index: alias, _id: id, routing, version: stamp, version_type: 'external_gte' };
    const lines = [JSON.stringify({ index }), JSON.stringify(body)] as const;
    const bytes = Buffer.byteLength(lines[0]) + Buffer.byteLength(lines[1]) + 2;
    return new Promise((resolve, reject) => {
      this.#waiting.push({ lines, bytes, resolve, reject });
      if (!this.#isSending) void this.#drain();
    });
  }

  async #drain(): Promise<void> {
    this.#isSending = true;
    await setTimeout(0);
    while (this.#waiting.length > 0) {
      const startedAt = performance.now();
      const batch = this.#nextBatch();
      await this.#send(batch).catch((error: unknown) => {
        for (const { reject } of batch) reject(error);
      });
      const isBusy = batch.length > 1 || this.#waiting.length > 0;
      if (this.#refresh && isBusy) {
        await setTimeout(Math.max(0, startedAt + REFRESH_SPACING_MS - performance.now()));
      }
    }
    this.#isSending = false;
  }

  #nextBatch(): Waiting[] {
    let total = 0;
    const tooMany = this.#waiting.findIndex(({ bytes }) => (total += bytes) > MAX_REQUEST_BYTES);
    return this.#waiting.splice(0, tooMany === -1 ? this.#waiting.length : Math.max(1, tooMany));
  }

  async #send(batch: readonly Waiting[]): Promise<void> {
    const operations = batch.flatMap(({ lines }) => lines);
    const { items } = await this.#connection.send((client, options) =>
      client.bulk({ operations, refresh: this.#refresh, require_alias: true }, options),
    );
    batch.forEach(({ resolve, reject }, at) => {
      const item = items[at]?.index;
      if (!item) reject(new SearchError('Elasticsearch left a write unanswered.'));
      else if (!item.error) resolve(true);
      else if (item.error.type === 'version_conflict_engine_exception') resolve(false);
      else reject(refusalOf(item.error));
    });
  }
}
