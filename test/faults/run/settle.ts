import { setTimeout as sleep } from 'node:timers/promises';
import { annals } from '../../support/server.js';
import type { Cluster } from './cluster.js';

/** More than the longest backoff. */
const STUCK_MS = 90_000;

const STATE = `select
  (select sum(version)::int from profiles) as events,
  (select count(*)::int from messages) as messages,
  (select count(*)::int from work where not open) as parked,
  (select count(*)::int from outbox) as outbox,
  (select count(*)::int from ingestions where not ended) as pending,
  (select count(*)::int from cursors where due_at is not null) as due,
  (select count(*)::int from documents where model not like 'words%') as unembedded`;

/**
 * Retries what is parked, as an operator would, and waits for quiet. It also returns if nothing
 * moves any more, so that the checker can say what is missing.
 */
export async function settle(cluster: Cluster, messagesSent: number, note: (news: string) => void) {
  let last = '';
  let movedAt = Date.now();
  for (;;) {
    const [state] = (await cluster.database.query(STATE)).rows;
    const now = JSON.stringify(state);
    if (now !== last) [last, movedAt] = [now, Date.now()];
    const { events, messages, ...backlog } = state;
    const isIdle = Object.values(backlog).every((count) => count === 0);
    const patience = isIdle && messages >= messagesSent ? 3000 : STUCK_MS;
    if (Date.now() - movedAt > patience) return note(`quiet: ${now}`);

    if (state.parked > 0) {
      const { code, stdout, stderr } = await annals({ ANNALS_URL: cluster.url }, 'retry', '--all');
      note(`retry --all: exit code ${code}, ${(stdout || stderr).trim().split('\n').at(-1)}`);
    }
    await sleep(1000);
  }
}
