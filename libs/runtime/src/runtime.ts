import { type Log, openLog } from '#log';
import type { ModelState } from '#models';
import { openSearchIndex, type SearchIndex } from '#search';
import { Store } from '#store';
import { Loop } from './loop.js';
import { Models } from './models.js';
import type { Observer } from './observer.js';

const UPKEEP_MS: number = 5000;

/** The adapters that the settings choose. Whichever services a process mounts share them. */
export interface Runtime extends Observer {
  readonly log: Log;
  readonly store: Store;
  readonly index: SearchIndex;
  readonly models: Models;
  close(): Promise<void>;
}

export async function openRuntime({ settings, logger, metrics }: Observer): Promise<Runtime> {
  const log = await openLog(settings);
  const store = new Store(log);
  const index = openSearchIndex({ settings, logger, metrics });
  const models = new Models(settings, metrics);

  store.commits.on('commit', (events) => {
    metrics.countEvents(events);
  });
  models.changes.on('embedder', ({ status, reason }: ModelState) => {
    const { model } = models.embedder;
    if (status === 'unavailable')
      logger.warn({ model, reason }, 'No embedding model: recall goes by text alone');
    if (status === 'ready') logger.debug({ model }, 'The embedding model is ready');
  });
  models.changes.on('reranker', ({ status, reason }: ModelState) => {
    const model = settings.ANNALS_RERANK_MODEL;
    if (status === 'unavailable')
      logger.warn({ model, reason }, 'No reranking model: recall goes without it');
    if (status === 'ready') logger.debug({ model }, 'The reranking model is ready');
  });
  const upkeep = new Loop('upkeep', UPKEEP_MS, logger, async () => log.upkeep?.run());
  if (log.upkeep) upkeep.start();

  const close = async (): Promise<void> => {
    await upkeep.stop();
    await models.close();
    await index.close();
    await log.close();
  };
  return { settings, logger, metrics, log, store, index, models, close };
}
