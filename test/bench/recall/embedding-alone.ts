import { availableParallelism } from 'node:os';
import { draw, percentile } from '#eval';
import type { Embedder } from '#models';
import { Models } from '#runtime';
import { type Environment, readSettings } from '#settings';
import { Metrics } from '#telemetry';

const MOST_MESSAGES = 3000;
const WARM_UP_TEXTS = 200;

/** The embedder that a server with these settings has. */
async function withEmbedder<Result>(
  environment: Environment,
  workers: number,
  use: (embedder: Embedder) => Promise<Result>,
) {
  const settings = readSettings({ ...environment, ANNALS_EMBEDDING_WORKERS: String(workers) });
  const { embedder } = new Models(settings, new Metrics());
  try {
    return await use(embedder);
  } finally {
    await embedder.close();
  }
}

const fillers = (count: number) =>
  Array.from({ length: count }, (_, index) => `Sentence ${index} is only here to warm the model.`);

/** The time to embed each query by itself, on one warm worker. */
export function timeQueries(environment: Environment, queries: readonly string[]) {
  return withEmbedder(environment, 1, async (embedder) => {
    for (const text of fillers(20)) await embedder.embed([text], { urgent: true });
    const times = [];
    for (const query of queries) {
      const startedAt = performance.now();
      await embedder.embed([query], { urgent: true });
      times.push(performance.now() - startedAt);
    }
    return { p50: percentile(times, 0.5)!, p95: percentile(times, 0.95)! };
  });
}

/** The rate at which all cores embed the messages once, or a seeded draw of them. */
export function timeMessages(environment: Environment, all: readonly string[]) {
  const drawn = draw([...all.entries()], MOST_MESSAGES, ([index]) => String(index));
  const texts = drawn.map(([, text]) => text);
  const workers = availableParallelism();
  return withEmbedder(environment, workers, async (embedder) => {
    // The pool starts a process at a time, and only under a backlog.
    for (let started = 0; started < workers; started++)
      await embedder.embed(fillers(WARM_UP_TEXTS * workers));
    const startedAt = performance.now();
    await embedder.embed(texts);
    const perSecond = texts.length / ((performance.now() - startedAt) / 1000);
    return { messages: texts.length, workers, perSecond };
  });
}
