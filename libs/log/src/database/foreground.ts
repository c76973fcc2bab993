import { EventEmitter, once } from 'node:events';
import { setImmediate } from 'node:timers/promises';

/** So that a flood of requests slows the stages down, and never stops them. */
const LONGEST_WAIT_MS: number = 10;

/**
 * The requests that are at the database. Each makes many round trips, and would wait at every one
 * for whatever else holds the event loop.
 */
export class Foreground {
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private count = 0;

  async during<Result>(work: () => Promise<Result>): Promise<Result> {
    this.count++;
    try {
      return await work();
    } finally {
      if (--this.count === 0) this.changes.emit('clear');
    }
  }

  /** For work that holds the event loop to await between its pieces, outside any transaction. */
  async giveWay(): Promise<void> {
    await setImmediate();
    if (this.count === 0) return;
    const signal = AbortSignal.timeout(LONGEST_WAIT_MS);
    while (this.count > 0 && !signal.aborted) {
      await once(this.changes, 'clear', { signal }).catch(() => undefined);
      // By then a request that has more to ask is back.
      await setImmediate();
    }
  }
}
