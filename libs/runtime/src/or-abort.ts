import { addAbortListener } from 'node:events';

/** Stops waiting for `work` when `signal` aborts. The work itself goes on. */
export async function orAbort<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  let listener: Disposable | undefined;
  const aborted = new Promise<never>((_, reject) => {
    listener = addAbortListener(signal, () => {
      reject(new Error('Gave up waiting.', { cause: signal.reason }));
    });
  });
  try {
    return await Promise.race([work, aborted]);
  } finally {
    listener?.[Symbol.dispose]();
  }
}
