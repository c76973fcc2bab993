import { z } from 'zod';
import type { ChatModel, Prompt } from '#models';
import { Models, type Observer } from '#runtime';
import { messageOf } from '#telemetry';
import { checked, type Finding, ok, warning } from './finding.js';

const PROBE: Prompt<{ sum: number }> = {
  name: 'probe',
  version: 'probe-1',
  instructions: 'Add the numbers, and reply in JSON.',
  reply: z.object({ sum: z.number() }),
  interactive: true,
};
const OFFLINE: string =
  'Check HF_ENDPOINT, or run annals fetch-model elsewhere and copy ANNALS_MODEL_DIR here.';

/** Each model is put to work once, so a local one is downloaded if it is missing. */
export async function checkModels({ settings, metrics }: Observer): Promise<Finding[]> {
  const models = new Models(settings, metrics);
  const { extraction, verification, classification, query, synthesis } = models;
  const named = new Set([extraction, verification, classification, query, synthesis]);
  const chats = [...named].filter((model) => model !== null);
  try {
    return [
      await checkEmbedder(models, settings.ANNALS_EMBEDDING_BASE_URL !== undefined),
      await checkReranker(models),
      ...(await Promise.all(chats.map(checkChat))).flat(),
      ...(chats.length > 0
        ? []
        : [{ check: 'language model', ...ok('none, so rules do the work') }]),
    ];
  } finally {
    await models.close();
  }
}

async function checkEmbedder({ embedder }: Models, isRemote: boolean): Promise<Finding> {
  await embedder.settled();
  const { model, state } = embedder;
  const cure = isRemote ? 'Check ANNALS_EMBEDDING_BASE_URL, _MODEL and _API_KEY.' : OFFLINE;
  const lack = `Without ${model}, recall goes by text alone: ${state.reason ?? ''}`;
  return {
    check: 'embedding model',
    ...(state.status === 'ready' ? ok(model) : warning(lack, cure)),
  };
}

async function checkReranker({ reranker }: Models): Promise<Finding> {
  const verdict = await reranker?.score('A query', ['A passage.'], {}).then(
    () => ok(reranker.model),
    (error: unknown) =>
      warning(messageOf(error), `${OFFLINE} ANNALS_RERANK_MODEL=none does without.`),
  );
  return { check: 'reranking model', ...(verdict ?? ok('turned off')) };
}

async function checkChat(model: ChatModel): Promise<Finding[]> {
  const cure = `Check OPENAI_BASE_URL and OPENAI_API_KEY, and that the server has ${model.name}.`;
  return checked('language model', cure, async () => {
    await model.ask(PROBE, '2 and 3');
    return [ok(`${model.name} answers in JSON`)];
  });
}
