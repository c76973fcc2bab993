import { TimeoutError } from '../errors.js';

/** A timer that is set for longer fires at once. */
const LONGEST_TIMER_MS: number = 2 ** 31 - 1;

export async function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  await new Promise<void>((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, Math.min(ms, LONGEST_TIMER_MS));
    signal?.addEventListener('abort', wake);
  });
  signal?.throwIfAborted();
}

/** Gives `work` a signal that aborts with the caller's, or with a TimeoutError while it lasts. */
export async function within<Result>(
  ms: number,
  callers: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const clock = new AbortController();
  const ring = (): void => {
    clock.abort(new TimeoutError(ms));
  };
  const timer = setTimeout(ring, Math.min(ms, LONGEST_TIMER_MS));
  try {
    return await work(callers ? AbortSignal.any([callers, clock.signal]) : clock.signal);
  } finally {
    clearTimeout(timer);
  }
}
