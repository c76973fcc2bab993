import type { ModelState } from '#models';
import type { Runtime } from '#runtime';
import { VERSION } from '#settings';

export function welcome({ settings, log, models }: Runtime, url: string): string {
  const { file, isNew } = log.masterKey;
  const command = process.env.npm_lifecycle_event === undefined ? 'annals' : 'npx annals';
  const hasKey = settings.ANNALS_ADMIN_KEY !== undefined;
  const authorization = hasKey ? ' -H "authorization: Bearer $ANNALS_ADMIN_KEY"' : '';
  const curl = (route: string, body: object): string =>
    `curl ${url}/v1/namespaces/default/profiles/default/${route}${authorization} \\\n` +
    `    -H 'content-type: application/json' -d '${JSON.stringify(body)}'`;

  return `Annals ${VERSION} is listening on ${url}

  Store           ${settings.DATABASE_URL === undefined ? settings.ANNALS_DATA_DIR : 'PostgreSQL, at DATABASE_URL'}
  Master key      ${file ?? 'ANNALS_MASTER_KEY'}${isNew ? ' (new: back it up, for nothing opens without it)' : ''}
  Language model  ${models.extraction?.name ?? 'none, so rules do the work (ANNALS_LLM_MODEL names one)'}
  Access          ${hasKey ? 'with ANNALS_ADMIN_KEY' : 'this machine only, with no key'}

Try:
  ${curl('ingest', { messages: [{ role: 'user', content: 'I live in Turin.' }], wait: true })}
  ${curl('recall', { query: 'Where do I live?' })}
  ${command} remember "I moved to Basel."
  ${command} recall "Where do I live?"

The console is at ${url}/ and the API is described at ${url}/docs`;
}

export function embedderNews(model: string, { status, reason }: ModelState): string {
  if (status === 'ready') return `The embedding model ${model} is ready.`;
  if (status === 'loading') return `Loading the embedding model ${model}.`;
  return (
    `The embedding model ${model} is unavailable (${reason ?? 'no reason given'}). Annals works without it: ` +
    'recall goes by text alone, and vectors are made as soon as the model can be had.'
  );
}
