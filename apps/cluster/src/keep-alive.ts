import { setTimeout as sleep } from 'node:timers/promises';
import type { Daemon } from '#local-cluster';

const FIRST_DELAY_MS: number = 500;
const LONGEST_DELAY_MS: number = 30_000;
/** After a life this long, a death is no longer part of a loop of crashes. */
const STEADY_MS: number = 60_000;

/** Starts again whatever dies, ever more slowly if it keeps dying. Returns how to give that up. */
export function keepAlive(
  daemons: readonly Daemon[],
  report: (news: string) => void,
  onRestart?: () => void,
): () => Promise<unknown> {
  const stopping = new AbortController();
  const { signal } = stopping;
  const revivals = new Map<Daemon, Promise<void>>();

  for (const daemon of daemons) {
    let delay = FIRST_DELAY_MS;
    let startedAt = Date.now();
    const revive = async (how: string): Promise<void> => {
      if (Date.now() - startedAt > STEADY_MS) delay = FIRST_DELAY_MS;
      let news = `${daemon.name} died (${how}).`;
      while (!signal.aborted) {
        report(`${news} Starting it again in ${delay / 1000} s.`);
        try {
          await sleep(delay, undefined, { signal });
          delay = Math.min(delay * 2, LONGEST_DELAY_MS);
          await daemon.start(signal);
          startedAt = Date.now();
          return;
        } catch (error) {
          news = `${error instanceof Error ? error.message : String(error)}\n`;
        }
      }
    };
    const onDeath = (how: string): void => {
      revivals.set(daemon, revive(how).then(onRestart));
    };
    daemon.on('died', onDeath);
    if (daemon.pid === null) onDeath('while the others started');
  }

  return () => {
    stopping.abort();
    return Promise.all(revivals.values());
  };
}
