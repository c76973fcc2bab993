/**
 * Runs the starts side by side. The first to fail stops the others, and is thrown only once all
 * have settled, so that the caller can stop whatever did come up.
 */
export async function allOrNone(
  starts: ((signal: AbortSignal) => Promise<unknown>)[],
  outer?: AbortSignal,
): Promise<void> {
  const failed = new AbortController();
  const signal = AbortSignal.any([failed.signal, ...(outer ? [outer] : [])]);
  await Promise.all(
    starts.map((start) =>
      start(signal).catch((error: unknown) => {
        failed.abort(error);
      }),
    ),
  );
  signal.throwIfAborted();
}
