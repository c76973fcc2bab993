import { once } from 'node:events';
import { type Servers, startServers, startServices, tryListening, WORKERS } from '#local-cluster';
import { type Environment, readSettings, type Settings, SetupError } from '#settings';
import { ClusterFolder } from './cluster-folder.js';
import { keepAlive } from './keep-alive.js';
import { welcome } from './welcome.js';

function report(news: string): void {
  console.error(news);
}

/** Runs the cluster until the signal, then stops it: the services first, and the servers last. */
export async function launch(replicas: number, signal: AbortSignal): Promise<void> {
  const settings = readSettings(process.env);
  const folder = new ClusterFolder(settings.ANNALS_DATA_DIR);
  const stops: (() => Promise<unknown>)[] = [];
  try {
    await checkPort(settings);
    const masterKey = settings.ANNALS_MASTER_KEY ?? folder.masterKey();
    const given = {
      DATABASE_URL: settings.DATABASE_URL,
      KAFKA_BROKERS: settings.KAFKA_BROKERS?.join(','),
      ELASTICSEARCH_URL: settings.ELASTICSEARCH_URL?.join(','),
    };
    if (Object.values(given).includes(undefined)) report('Starting the servers...');
    const servers = await startServers({
      folder: folder.path,
      given,
      databasePassword: given.DATABASE_URL === undefined ? folder.databasePassword() : undefined,
      report,
      signal,
    });
    stops.push(servers.stop, keepAlive(servers.daemons, report));

    const services = await startServices({
      environment: environmentFor(servers, masterKey),
      replicas: Object.fromEntries(WORKERS.map((name) => [name, replicas])),
      host: settings.ANNALS_HOST,
      port: settings.ANNALS_PORT,
      onLine: report,
      signal,
    });
    const publish = (): void => {
      folder.publish(servers.addresses, services);
    };
    stops.push(services.stop, keepAlive(services.daemons, report, publish));

    publish();
    console.log(welcome(settings, folder, servers, services));
    if (!signal.aborted) await once(signal, 'abort');
  } finally {
    for (const stop of stops.reverse()) await stop();
    folder.close();
  }
}

/** Now, and not after the minute that the servers may take. */
async function checkPort({ ANNALS_HOST: host, ANNALS_PORT: port }: Settings): Promise<void> {
  try {
    await tryListening(host, port);
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    throw new SetupError(
      `Cannot listen: ${error.message}. Set ANNALS_PORT or ANNALS_HOST to another.`,
    );
  }
}

function environmentFor(servers: Servers, masterKey: string): Environment {
  // Settings for reaching somebody else's server would shut the services out of one started here.
  const isForAnother = (name: string): boolean =>
    (servers.kafka !== undefined && /^KAFKA_(?!SESSION_)/.test(name)) ||
    (servers.elasticsearch !== undefined && name.startsWith('ELASTICSEARCH_'));
  return {
    ...(servers.elasticsearch && { ANNALS_INDEX_REPLICAS: '0' }),
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !isForAnother(name))),
    ...servers.addresses,
    ANNALS_MASTER_KEY: masterKey,
  };
}
