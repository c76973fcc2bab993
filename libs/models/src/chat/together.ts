import { setMaxListeners } from 'node:events';

/** Runs calls side by side. When one throws, the others stop: nobody would read their replies. */
export async function together<Item, Result>(
  items: readonly Item[],
  signal: AbortSignal | undefined,
  call: (item: Item, signal: AbortSignal) => Promise<Result>,
): Promise<Result[]> {
  signal?.throwIfAborted();
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const stop = (): void => {
    controller.abort(signal?.reason);
  };
  signal?.addEventListener('abort', stop);
  try {
    return await Promise.all(items.map((item) => call(item, controller.signal)));
  } finally {
    signal?.removeEventListener('abort', stop);
    stop();
  }
}
