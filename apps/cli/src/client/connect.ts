import { setTimeout } from 'node:timers/promises';
import { type Environment, readSettings, type Settings } from '#settings';
import { Client, CommandError, type Connection } from './client.js';
import { findServer } from './find-server.js';
import { overHttp } from './over-http.js';
import { sharedServer } from './shared-server.js';

const PATIENCE_MS: number = 120_000;

export interface Target {
  readonly namespace?: string;
  readonly profile?: string;
  readonly url?: string;
  readonly json?: boolean;
}

interface Needs {
  readonly needsEmbedder: boolean;
  /** Whether to start a server where there is none, so that the data folder is not kept from others. */
  readonly shares?: boolean;
}

export function environmentOf({ url }: Target): Environment {
  return { ANNALS_LOG_LEVEL: 'error', ...process.env, ANNALS_URL: url ?? process.env.ANNALS_URL };
}

/** Runs a command against a server if there is one, and else against the store itself. */
export async function withClient(
  target: Target,
  needs: Needs,
  command: (client: Client, settings: Settings) => Promise<void>,
): Promise<void> {
  const environment = environmentOf(target);
  const settings = readSettings(environment);
  const connection = await connect(settings, environment, needs);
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
  { needsEmbedder, shares }: Needs,
): Promise<Connection> {
  const { ANNALS_URL: url, ANNALS_DATA_DIR: folder } = settings;
  if (url !== undefined) return overHttp(url);
  if (shares && settings.DATABASE_URL === undefined) return sharedServer(settings, environment);

  const deadline = Date.now() + PATIENCE_MS;
  for (let tries = 0; Date.now() < deadline; tries++) {
    const server = await findServer(settings, environment);
    if (server !== null) return overHttp(server);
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
