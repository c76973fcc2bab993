import { setTimeout } from 'node:timers/promises';
import { Ingestion } from '#contracts';
import type { Client } from '../../client/client.js';

const POLL_MS: number = 200;

export async function untilEnded(
  client: Client,
  begun: Ingestion,
  {
    route = `ingestions/${begun.id}`,
    onProgress,
  }: { route?: string; onProgress?: (progress: number) => void } = {},
): Promise<Ingestion> {
  let ingestion = begun;
  for (let polls = 0; ingestion.status === 'pending'; polls++) {
    if (polls > 0) await setTimeout(POLL_MS);
    ingestion = await client.get(route, Ingestion);
    onProgress?.(ingestion.progress);
  }
  return ingestion;
}
