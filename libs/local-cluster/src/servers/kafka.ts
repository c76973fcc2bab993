import { randomBytes } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { KAFKA_JARS, KAFKA_VERSION } from '../install/artifacts.js';
import { cached } from '../install/cache.js';
import { download } from '../install/download.js';
import { findJava } from '../install/java.js';
import { acceptsConnections, LOOPBACK, reservePort } from '../ports.js';
import { type Command, run } from '../process/child.js';
import { Daemon } from '../process/daemon.js';
import type { Progress } from '../progress.js';
import { logIn, makeFolder, serverEnvironment, type ServerOptions } from './server.js';

export type Protocol = 'PLAINTEXT' | 'SSL' | 'SASL_PLAINTEXT' | 'SASL_SSL';

export interface KafkaOptions extends ServerOptions {
  /** Broker properties, over the defaults. */
  readonly properties?: Readonly<Record<string, string>>;
  /** More listeners by name, each on a port of its own. The plain one is always there. */
  readonly listeners?: Readonly<Record<string, Protocol>>;
  /** For `kafka-storage format` at the first start, such as `--add-scram`. */
  readonly formatArguments?: readonly string[];
}

export type Kafka = Daemon & {
  readonly brokers: string[];
  /** The `host:port` of each listener, by name. */
  readonly listeners: Readonly<Record<string, string>>;
};

const ONE_NODE: Readonly<Record<string, string>> = {
  'process.roles': 'broker,controller',
  'node.id': '1',
  'controller.listener.names': 'CONTROLLER',
  'inter.broker.listener.name': 'PLAINTEXT',
  'log.dirs': 'data',
  'auto.create.topics.enable': 'false',
  'offsets.topic.replication.factor': '1',
  'offsets.topic.num.partitions': '2',
  'transaction.state.log.replication.factor': '1',
  'transaction.state.log.min.isr': '1',
  'transaction.state.log.num.partitions': '2',
  'group.initial.rebalance.delay.ms': '0',
  'group.min.session.timeout.ms': '1000',
  'log.cleaner.dedupe.buffer.size': String(16 * 2 ** 20),
  // With one node there is nobody to hand partitions to.
  'controlled.shutdown.enable': 'false',
};

const SMALL_AND_QUICK: string[] = [
  '-Xmx512m',
  '-XX:+UseSerialGC',
  '-XX:TieredStopAtLevel=1',
  '-XX:-UsePerfData',
  '--enable-native-access=ALL-UNNAMED',
  '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn',
];

/** What runs the broker, and Kafka's own clients and tools: `java -cp classpath CLASS`. */
export async function kafkaPrograms(
  progress: Progress = {},
): Promise<{ java: string; classpath: string }> {
  const { java } = await findJava(progress);
  const jars = await cached(`kafka-${KAFKA_VERSION}`, progress, async (folder) => {
    progress.report?.(`Downloading Kafka ${KAFKA_VERSION} into ${folder}`);
    for (const jar of KAFKA_JARS) await download(jar, folder, progress.signal);
  });
  return { java, classpath: join(jars, '*') };
}

export async function startKafka(options: KafkaOptions): Promise<Kafka> {
  const folder = makeFolder(options.folder);
  const { java, classpath } = await kafkaPrograms(options);
  const command = (...args: string[]): Command => ({
    program: java,
    args: [...SMALL_AND_QUICK, '-cp', classpath, ...args],
    cwd: folder,
    env: serverEnvironment(),
  });

  const [port, controllerPort] = [await reservePort(), await reservePort()];
  const broker = `${LOOPBACK}:${port}`;
  const listeners: Record<string, string> = { PLAINTEXT: broker };
  for (const name of Object.keys(options.listeners ?? {})) {
    listeners[name] = `${LOOPBACK}:${await reservePort()}`;
  }
  const properties = propertiesOf(options, listeners, `${LOOPBACK}:${controllerPort}`);
  writeFileSync(join(folder, 'server.properties'), properties, { mode: 0o600 });

  if (!existsSync(join(folder, 'data', 'meta.properties'))) {
    const id = `--cluster-id=${randomBytes(16).toString('base64url')}`;
    const args = ['format', id, '--config=server.properties', ...(options.formatArguments ?? [])];
    await run('set up Kafka', command('kafka.tools.StorageTool', ...args), options.signal);
  }
  const daemon = new Daemon({
    name: 'Kafka',
    command: command('kafka.Kafka', 'server.properties'),
    isReady: () => acceptsConnections(port),
    onLine: logIn(folder),
  });
  await daemon.start(options.signal);
  return Object.assign(daemon, { brokers: [broker], listeners });
}

function propertiesOf(
  options: KafkaOptions,
  listeners: Record<string, string>,
  controller: string,
): string {
  const pairs = (record: Record<string, string>, joint: string): string =>
    Object.entries(record)
      .map((pair) => pair.join(joint))
      .join(',');
  const protocols = { PLAINTEXT: 'PLAINTEXT', CONTROLLER: 'PLAINTEXT', ...options.listeners };
  const properties = {
    ...ONE_NODE,
    'controller.quorum.voters': `1@${controller}`,
    listeners: pairs({ ...listeners, CONTROLLER: controller }, '://'),
    'listener.security.protocol.map': pairs(protocols, ':'),
    ...options.properties,
  };
  return Object.entries(properties)
    .map(([name, value]) => `${name}=${escaped(value)}\n`)
    .join('');
}

/** A properties file is Latin-1, and a value ends with its line. */
function escaped(value: string): string {
  return value.replace(
    /[^ -[\]-~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
