/**
 * Lets callers share one call, but never one that began before they asked: those who come while
 * it is under way share the next.
 */
export function sharedCall<Result>(call: () => Promise<Result>): () => Promise<Result> {
  let latest: Promise<unknown> = Promise.resolve();
  let next: Promise<Result> | null = null;
  return () => {
    next ??= latest.then(() => {
      next = null;
      return call();
    });
    latest = next.catch(() => undefined);
    return next;
  };
}
