import { copyFileSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ELASTICSEARCH_VERSION, ELASTICSEARCH_ZIP } from '../install/artifacts.js';
import { cached } from '../install/cache.js';
import { download } from '../install/download.js';
import { findJava, type Java } from '../install/java.js';
import { answersOk, LOOPBACK, reservePort } from '../ports.js';
import { run } from '../process/child.js';
import { Daemon } from '../process/daemon.js';
import { handOver, unprivileged } from '../process/unprivileged.js';
import type { Progress } from '../progress.js';
import { logIn, makeFolder, serverEnvironment, type ServerOptions } from './server.js';

export type Elasticsearch = Daemon & { readonly url: string };

const NAME: string = `elasticsearch-${ELASTICSEARCH_VERSION}`;

const SMALL_AND_QUICK: string[] = [
  '-Xms640m',
  '-Xmx640m',
  '-XX:+UseSerialGC',
  '-XX:TieredStopAtLevel=1',
  '-XX:ReservedCodeCacheSize=128m',
  '-XX:-AlwaysPreTouch',
  '-XX:-UsePerfData',
  '-XX:+ExitOnOutOfMemoryError',
  '-Djava.io.tmpdir=${ES_TMPDIR}',
];

export async function startElasticsearch(options: ServerOptions): Promise<Elasticsearch> {
  const folder = makeFolder(options.folder);
  const java = await findJava(options);
  const home = await install(java, options);
  const port = await reservePort();
  configure(folder, home, { 'http.port': port, 'transport.port': await reservePort() });
  handOver(folder);

  const env = serverEnvironment({
    ES_JAVA_HOME: java.home,
    ES_PATH_CONF: join(folder, 'config'),
    ES_TMPDIR: join(folder, 'tmp'),
    CLI_JAVA_OPTS: '-XX:TieredStopAtLevel=1 -XX:-UsePerfData',
  });
  const url = `http://${LOOPBACK}:${port}`;
  const daemon = new Daemon({
    name: 'Elasticsearch',
    // Through bash, because `jar` unpacks no file as executable.
    command: unprivileged(
      { program: 'bash', args: [join(home, 'bin', 'elasticsearch')], cwd: folder, env },
      [folder, home, java.root],
    ),
    isReady: () => answersOk(`${url}/_cluster/health?wait_for_status=yellow&timeout=1s`),
    onLine: logIn(folder),
  });
  await daemon.start(options.signal);
  return Object.assign(daemon, { url });
}

function install(java: Java, progress: Progress): Promise<string> {
  return cached(NAME, progress, async (folder) => {
    progress.report?.(`Downloading Elasticsearch ${ELASTICSEARCH_VERSION} into ${folder}`);
    const scratch = `${folder}.download`;
    try {
      const zip = await download(ELASTICSEARCH_ZIP, scratch, progress.signal);
      const jar = { program: join(java.home, 'bin', 'jar'), args: ['xf', zip], cwd: scratch };
      await run('unpack Elasticsearch', jar, progress.signal);
      renameSync(join(scratch, NAME), folder);
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  });
}

function configure(folder: string, home: string, ports: Record<string, number>): void {
  const config = join(folder, 'config');
  rmSync(join(folder, 'tmp'), { recursive: true, force: true });
  for (const name of ['config', 'data', 'logs', 'tmp']) {
    mkdirSync(join(folder, name), { recursive: true });
  }
  const settings = {
    ...ports,
    'network.host': LOOPBACK,
    'discovery.type': 'single-node',
    'path.data': join(folder, 'data'),
    'path.logs': join(folder, 'logs'),
    'xpack.security.enabled': false,
    'cluster.routing.allocation.disk.threshold_enabled': false,
  };
  const yaml = Object.entries(settings).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  writeFileSync(join(config, 'elasticsearch.yml'), `${yaml.join('\n')}\n`);
  writeFileSync(join(config, 'jvm.options'), `${SMALL_AND_QUICK.join('\n')}\n`);
  copyFileSync(join(home, 'config', 'log4j2.properties'), join(config, 'log4j2.properties'));
}
