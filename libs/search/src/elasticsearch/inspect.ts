import type { Settings } from '#settings';
import type { Logger } from '#telemetry';
import { Connection } from './connection.js';

const TIMEOUT_MS: number = 5000;

/** The health of Annals' index, or null if it has not been made. It changes nothing. */
export async function inspectIndex(settings: Settings, logger: Logger): Promise<string | null> {
  const connection = new Connection(settings, logger);
  const { ANNALS_INDEX_PREFIX: name } = settings;
  try {
    return await connection.send(async (client, options) => {
      if (!(await client.indices.existsAlias({ name }, options))) return null;
      return (await client.cluster.health({ index: name }, options)).status.toLowerCase();
    }, TIMEOUT_MS);
  } finally {
    await connection.close();
  }
}
