import { EventEmitter, once } from 'node:events';
import { setImmediate, setTimeout } from 'node:timers/promises';

/** So that a flood of requests slows the stages down, and never stops them. */
const LONGEST_WAIT_MS: number = 10;
/** `quiet` is longer than the gaps within a recall. With no lull, work gets `turn` after each `longestWait`. */
const LULL_MS = { quiet: 80, longestWait: 1000, turn: 10 } as const;

/**
 * The requests that are at the database. Each makes many round trips, and would wait at every one
 * for whatever else holds the event loop.
 */
export class Foreground {
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private count = 0;
  private busyAt = -Infinity;
  private turnEndsAt = -Infinity;

  async during<Result>(work: () => Promise<Result>): Promise<Result> {
    this.count++;
    try {
      return await work();
    } finally {
      this.busyAt = performance.now();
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

  /** The same for work that nobody waits for: it goes on between bursts of requests, and barely during one. */
  async awaitLull(signal: AbortSignal): Promise<void> {
    await setImmediate();
    const since = performance.now();
    if (since < this.turnEndsAt) return;
    const isBusy = (): boolean => this.count > 0 || performance.now() - this.busyAt < LULL_MS.quiet;
    while (isBusy() && !signal.aborted && performance.now() - since < LULL_MS.longestWait)
      await setTimeout(LULL_MS.quiet / 2);
    this.turnEndsAt = performance.now() + LULL_MS.turn;
  }
}
