import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { type Environment, urlOf } from '#settings';
import { allOrNone } from './all-or-none.js';
import { answersOk, LOOPBACK, reservePort } from './ports.js';
import { Daemon } from './process/daemon.js';

export const WORKERS = [
  'extractor',
  'verifier',
  'classifier',
  'projector',
  'consolidator',
] as const;
const BEHIND_THE_GATEWAY = ['ingest', ...WORKERS, 'retriever'] as const;

export type ServiceName = 'gateway' | (typeof BEHIND_THE_GATEWAY)[number];
export type Service = Daemon & { readonly name: ServiceName; readonly url: string };

export interface ServicesOptions {
  /** The whole environment of each service, which names the servers and the master key. */
  readonly environment: Environment;
  /** One of each, unless told otherwise. */
  readonly replicas?: Partial<Record<(typeof BEHIND_THE_GATEWAY)[number], number>>;
  /** Where the gateway listens: by default, as with port 0, on a free port of loopback. */
  readonly host?: string;
  readonly port?: number;
  readonly onLine: (line: string, service: ServiceName) => void;
  readonly signal?: AbortSignal;
}

export interface Services {
  /** The gateway's. */
  readonly url: string;
  readonly daemons: readonly Service[];
  readonly stop: () => Promise<void>;
}

const APPS: string = join(
  dirname(createRequire(import.meta.url).resolve('#package')),
  'dist/bundle',
);

/** Starts a process for each replica of each service. If it throws, none is running. */
export async function startServices(options: ServicesOptions): Promise<Services> {
  const behind: Service[] = [];
  for (const name of BEHIND_THE_GATEWAY) {
    for (let replica = 0; replica < (options.replicas?.[name] ?? 1); replica++) {
      behind.push(service(name, LOOPBACK, await reservePort(), options));
    }
  }
  const urlsOf = (wanted: ServiceName): string =>
    behind.flatMap(({ name, url }) => (name === wanted ? url : [])).join(',');
  const { host = LOOPBACK, port = 0 } = options;
  const gateway = service('gateway', host, port === 0 ? await reservePort() : port, {
    ...options,
    environment: {
      ...options.environment,
      ANNALS_INGEST_URL: urlsOf('ingest'),
      ANNALS_RETRIEVER_URL: urlsOf('retriever'),
      ANNALS_PROJECTOR_URL: urlsOf('projector'),
    },
  });

  const daemons = [gateway, ...behind];
  const stop = async (): Promise<void> => {
    // The gateway first, so that the requests it has taken are still answered.
    await gateway.stop();
    await Promise.all(behind.map((daemon) => daemon.stop()));
  };
  try {
    const starts = daemons.map((daemon) => (signal: AbortSignal) => daemon.start(signal));
    await allOrNone(starts, options.signal);
  } catch (error) {
    await stop();
    throw error;
  }
  return { url: gateway.url, daemons, stop };
}

function service(
  name: ServiceName,
  host: string,
  port: number,
  { environment, onLine }: ServicesOptions,
): Service {
  const url = urlOf(host, port);
  const daemon = new Daemon({
    name,
    command: {
      program: process.execPath,
      args: [join(APPS, `${name}.js`)],
      env: { ...environment, ANNALS_HOST: host, ANNALS_PORT: String(port) },
    },
    isReady: () => answersOk(`${url}/readyz`),
    onLine: (line) => {
      onLine(line, name);
    },
  });
  return Object.assign(daemon, { name, url });
}
