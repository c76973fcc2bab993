import { z } from 'zod';
import { Health } from '#contracts';
import type { Settings } from '#settings';
import { Client } from '../client/client.js';
import type { Target } from '../client/connect.js';
import { overHttp } from '../client/over-http.js';
import { counted } from '../print/text.js';
import { checked, type Finding, ok, type Verdict, warning } from './finding.js';

const TIMEOUT_MS: number = 15_000;
const LONG_WAIT_SECONDS: number = 900;

/** What a server says of itself, and whether it lets this machine's key in. */
export async function checkRunning(
  url: string,
  settings: Settings,
  target: Target,
): Promise<Finding[]> {
  const key = settings.ANNALS_API_KEY ?? settings.ANNALS_ADMIN_KEY;
  const client = new Client(overHttp(url, AbortSignal.timeout(TIMEOUT_MS)), key, target);
  const server = await checked('server', 'Run annals doctor where the server runs.', async () => [
    ok(`answers at ${new URL(url).origin}`),
    ...doubtsAbout(await client.get('/healthz', Health)),
  ]);
  if (server.some(({ status }) => status === 'failed')) return server;
  const cure = 'Set ANNALS_API_KEY to a key for this --namespace and --profile.';
  const access = await checked('access', cure, async () => {
    await client.get('tools', z.unknown());
    return [ok(key === undefined ? 'needs no key' : 'the key is accepted')];
  });
  return [...server, ...access];
}

function doubtsAbout({ backlog, embedding, reranking }: Health): Verdict[] {
  const doubts = [embedding, reranking].flatMap((model) =>
    model?.status === 'unavailable'
      ? [warning(`It lacks ${model.model}: ${model.reason ?? ''}`, 'Run annals fetch-model there.')]
      : [],
  );
  if (backlog.failedWork > 0) {
    const detail = `${counted(backlog.failedWork, 'piece')} of work failed.`;
    doubts.push(warning(detail, 'annals parked says why, and annals retry --all tries again.'));
  }
  if (backlog.oldestPendingSeconds > LONG_WAIT_SECONDS) {
    const detail = `An ingestion has waited ${Math.round(backlog.oldestPendingSeconds / 60)} minutes.`;
    doubts.push(
      warning(detail, '/healthz shows which stage is behind: start it, or add replicas.'),
    );
  }
  return doubts;
}
