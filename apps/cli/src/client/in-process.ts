import { boot } from '#host';
import { FolderInUseError } from '#log';
import { observe } from '#runtime';
import type { Settings } from '#settings';
import { ALL_SERVICES } from '../server/all-services.js';
import { embedderNews } from '../server/welcome.js';
import type { Connection } from './client.js';

/** Opens the store here, with no port. Null while another process has the data folder. */
export async function inProcess(
  settings: Settings,
  needsEmbedder: boolean,
): Promise<Connection | null> {
  const annals = await boot(await observe('annals', settings), ALL_SERVICES).catch(
    (error: unknown) => {
      if (error instanceof FolderInUseError) return null;
      throw error;
    },
  );
  if (!annals) return null;

  const { log, models } = annals.runtime;
  if (log.masterKey.isNew) {
    console.error(
      `Made a master key at ${log.masterKey.file ?? ''}. Back it up: nothing opens without it.`,
    );
  }
  if (needsEmbedder) await models.embedder.settled();
  if (models.embedder.state.status === 'unavailable') {
    console.error(embedderNews(models.embedder.model, models.embedder.state));
  }
  return {
    async send({ method, path, headers, body }) {
      const response = await annals.app.inject({
        method,
        url: path,
        headers,
        payload: body,
        payloadAsStream: true,
      });
      return { status: response.statusCode, body: response.stream() };
    },
    close: () => annals.close(),
  };
}
