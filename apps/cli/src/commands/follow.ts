import { setTimeout } from 'node:timers/promises';
import { Ingestion } from '#contracts';
import type { Client } from '../client/client.js';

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

/** Several ingestions as one. */
export function sumOf(all: readonly Ingestion[]): Omit<Ingestion, 'id'> {
  const sum = (countOf: (ingestion: Ingestion) => number): number =>
    all.reduce((total, each) => total + countOf(each), 0);
  const statuses = new Set(all.map(({ status }) => status));
  const errors = new Map(
    all.flatMap((each) => each.errors).map((error) => [JSON.stringify(error), error]),
  );
  return {
    status: statuses.size > 1 ? 'partial' : (all[0]?.status ?? 'done'),
    progress: 1,
    messages: {
      accepted: sum(({ messages }) => messages.accepted),
      duplicates: sum(({ messages }) => messages.duplicates),
      skipped: sum(({ messages }) => messages.skipped),
    },
    memories: {
      created: sum(({ memories }) => memories.created),
      reinforced: sum(({ memories }) => memories.reinforced),
      superseded: sum(({ memories }) => memories.superseded),
      rejected: sum(({ memories }) => memories.rejected),
      quarantined: sum(({ memories }) => memories.quarantined),
    },
    errors: [...errors.values()],
  };
}
