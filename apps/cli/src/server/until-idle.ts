import { setTimeout } from 'node:timers/promises';
import type { Booted } from '#host';

/** Resolves once nobody has asked for anything in ANNALS_IDLE_SECONDS, and nothing is left to do. */
export async function untilIdle({ app, runtime }: Booted): Promise<void> {
  const idleMs = runtime.settings.ANNALS_IDLE_SECONDS * 1000;
  let open = 0;
  let busyAt = performance.now();
  app.getHttpServer().on('request', (_, response) => {
    open++;
    response.once('close', () => {
      open--;
      busyAt = performance.now();
    });
  });
  for (;;) {
    await setTimeout(idleMs / 4, undefined, { ref: false });
    const backlog = await runtime.store.backlog(Date.now()).catch(() => null);
    if (backlog?.pendingIngestions) busyAt = performance.now();
    if (open === 0 && performance.now() - busyAt >= idleMs) return;
  }
}
