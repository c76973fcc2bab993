import type { ProfileApi } from '../../support/api.js';
import { evidenceRecall, mean, percentile } from '../recall/measures.js';
import type { Question, Session } from './conversations.js';
import type { Installation } from './installation.js';

/** Those that ingest at once, where the rate is measured. */
export const CLIENTS = 8;

/** Resolves once the session is searchable. */
export async function ingest(api: ProfileApi, { id, messages }: Pick<Session, 'id' | 'messages'>) {
  const begun = await api.ingest(messages, { sessionId: id, gather: false });
  const { status, errors } = begun.status === 'pending' ? await api.ended(begun) : begun;
  if (status !== 'done')
    throw new Error(`An ingestion ended as ${status}: ${JSON.stringify(errors)}`);
}

/** The clients share one iterator, so each item is taken once. */
export async function byClients<Item>(
  clients: number,
  items: IterableIterator<Item>,
  work: (item: Item) => Promise<unknown>,
) {
  const client = async () => {
    for (const item of items) await work(item);
  };
  await Promise.all(Array.from({ length: clients }, client));
}

/** What `work` took, for each of the `count` things that it did. */
export async function costOf(annals: Installation, count: number, work: () => Promise<unknown>) {
  const [cpu, database, startedAt] = [annals.cpuMs(), annals.databaseCpuMs(), performance.now()];
  await work();
  return {
    ms: (performance.now() - startedAt) / count,
    cpuMs: (annals.cpuMs() - cpu) / count,
    databaseCpuMs: (annals.databaseCpuMs() - database) / count,
  };
}

export interface Asking extends Question {
  api: ProfileApi;
  referenceDate: string;
}

/** One client, a question at a time. */
export async function ask(annals: Installation, questions: readonly Asking[]) {
  const times: number[] = [];
  const found: number[] = [];
  let degraded = 0;
  const cost = await costOf(annals, questions.length, async () => {
    for (const { api, query, evidence, referenceDate } of questions) {
      const startedAt = performance.now();
      const recall = await api.recall(query, { referenceDate });
      times.push(performance.now() - startedAt);
      if (recall.degraded) degraded++;
      if (evidence) found.push(evidenceRecall(recall.results, [evidence]));
    }
  });
  const [p50, p95] = [percentile(times, 0.5), percentile(times, 0.95)];
  return { ...cost, p50, p95, found: mean(found), degraded };
}
