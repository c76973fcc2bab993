import { afterAll } from 'vitest';
import { kafkaSettings } from './kafka.js';
import { type Script, type ScriptedModel, startScriptedModel } from './scripted-model.js';
import { Server, stopServers } from './server.js';
import { emptyStore, type Environment, removeTemporaryFolders } from './stores.js';

export * from './api.js';
export * from './server.js';
export * from './stores.js';

const models: ScriptedModel[] = [];

// Whatever a test file has started ends with that file.
afterAll(async () => {
  await stopServers();
  await Promise.all(models.splice(0).map((model) => model.close()));
  removeTemporaryFolders();
});

/** The cluster suite sets TEST_SIZE, to run the end-to-end tests on Kafka and Elasticsearch. */
export async function startServer(settings: Environment = {}) {
  const size = process.env.TEST_SIZE;
  if (size === 'processes') return startCluster(settings);
  return Server.start({ ...(await emptyStore()), ...(size && clusterSettings()), ...settings });
}

export async function startCluster(settings: Environment = {}) {
  return Server.start({
    ...(await emptyStore()),
    ...clusterSettings(),
    TEST_PROCESSES: 'yes',
    ...settings,
  });
}

function clusterSettings(): Environment {
  const kafka = kafkaSettings();
  const { TEST_ELASTICSEARCH_URL: ELASTICSEARCH_URL } = process.env;
  const index = {
    ANNALS_INDEX_PREFIX: kafka.ANNALS_TOPIC_PREFIX,
    ANNALS_INDEX_SHARDS: '2',
    ANNALS_INDEX_REPLICAS: '0',
  };
  return { ...kafka, ELASTICSEARCH_URL, ...index };
}

export async function startModel(script?: Script) {
  const model = await startScriptedModel(script);
  models.push(model);
  return model;
}

export function chatSettings({ url }: ScriptedModel): Environment {
  return { OPENAI_BASE_URL: url, ANNALS_LLM_MODEL: 'scripted', ANNALS_BACKOFF_SECONDS: '0.02' };
}

export function embeddingSettings({ url }: ScriptedModel, name = 'words'): Environment {
  return { ANNALS_EMBEDDING_BASE_URL: url, ANNALS_EMBEDDING_MODEL: name };
}

/** A promise that a test resolves, to hold a scripted model's reply. */
export function gate() {
  let open = () => {};
  const opened = new Promise<undefined>((resolve) => (open = () => resolve(undefined)));
  return { opened, open };
}
