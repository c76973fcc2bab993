import { setTimeout } from 'node:timers/promises';
import { type Environment, readSettings, type Settings, urlOf } from '#settings';
import { addressOfServer } from '../server/address-file.js';
import { Client, CommandError, type Connection } from './client.js';
import { isAnnalsAt, overHttp } from './over-http.js';

const PATIENCE_MS: number = 120_000;

export interface Target {
  readonly namespace?: string;
  readonly profile?: string;
  readonly url?: string;
  readonly json?: boolean;
}

/** Runs a command against a server if there is one, and else against the store itself. */
export async function withClient(
  target: Target,
  { needsEmbedder }: { needsEmbedder: boolean },
  command: (client: Client, settings: Settings) => Promise<void>,
): Promise<void> {
  const environment = {
    ANNALS_LOG_LEVEL: 'error',
    ...process.env,
    ANNALS_URL: target.url ?? process.env.ANNALS_URL,
  };
  const settings = readSettings(environment);
  const connection = await connect(settings, environment, needsEmbedder);
  try {
    await command(
      new Client(connection, settings.ANNALS_API_KEY ?? settings.ANNALS_ADMIN_KEY, target),
      settings,
    );
  } finally {
    await connection.close();
  }
}

async function connect(
  settings: Settings,
  environment: Environment,
  needsEmbedder: boolean,
): Promise<Connection> {
  const { ANNALS_URL: url, ANNALS_DATA_DIR: folder } = settings;
  if (url !== undefined) return overHttp(url);
  // Whoever names a store means that store, whatever else listens on the usual port.
  const usual = urlOf(settings.ANNALS_HOST, settings.ANNALS_PORT);
  if (!environment.ANNALS_DATA_DIR && !environment.DATABASE_URL && (await isAnnalsAt(usual)))
    return overHttp(usual);

  const deadline = Date.now() + PATIENCE_MS;
  for (let tries = 0; Date.now() < deadline; tries++) {
    const server = settings.DATABASE_URL === undefined ? addressOfServer(folder) : null;
    if (server !== null && (await isAnnalsAt(server))) return overHttp(server);
    // Loaded only now, because it is the whole server.
    const { inProcess } = await import('./in-process.js');
    const connection = await inProcess(settings, needsEmbedder);
    if (connection) return connection;
    if (tries === 0) console.error(`Waiting for another Annals process to finish with ${folder}.`);
    await setTimeout(300);
  }
  throw new CommandError(
    `Another Annals process is still using ${folder}. To share it, run annals serve.`,
  );
}
