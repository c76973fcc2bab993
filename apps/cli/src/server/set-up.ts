import 'reflect-metadata';
import { openTransport } from '#bus';
import { openLog } from '#log';
import { Models, observe } from '#runtime';
import { type Settings, SetupError } from '#settings';
import { messageOf, Metrics } from '#telemetry';

export async function migrate(settings: Settings): Promise<string> {
  await (await openLog(settings)).close();
  const { kafka } = await openTransport(await observe('migrate', settings));
  await kafka?.setUp().catch((error: unknown) => {
    if (error instanceof SetupError) throw error;
    throw new SetupError(`Cannot reach KAFKA_BROKERS: ${messageOf(error)}`);
  });
  return kafka ? 'The tables and the topics are up to date.' : 'The tables are up to date.';
}

export async function fetchModel(settings: Settings): Promise<string> {
  const models = new Models(settings, new Metrics());
  try {
    const { embedder, reranker } = models;
    await embedder.settled();
    const { model, state } = embedder;
    if (state.status !== 'ready')
      throw new SetupError(`No embedding model: ${state.reason ?? model}`);
    const news = `The embedding model ${model} is ready.`;
    if (!reranker) return news;
    await reranker.score('A query', ['A passage.'], {}).catch((error: unknown) => {
      throw new SetupError(
        `${news} ${messageOf(error)}. ANNALS_RERANK_MODEL=none does without it.`,
      );
    });
    return `${news}\nThe reranking model ${reranker.model} is ready.`;
  } finally {
    await models.close();
  }
}
