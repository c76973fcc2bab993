import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Progress } from '../progress.js';
import { installFromConda } from './conda.js';
import { allOnPath, foldersIn } from './path.js';

const OLDEST: number = 21;

export interface Java {
  readonly home: string;
  readonly java: string;
  /** The folder that holds all it needs: conda keeps some libraries above the JDK. */
  readonly root: string;
}

/** A JDK that is new enough for Elasticsearch, installed if there is none. */
export async function findJava(progress: Progress = {}): Promise<Java> {
  const home = realpathSync(installedHomes().find(isSuitable) ?? (await install(progress)));
  return { home, java: join(home, 'bin', 'java'), root: home.replace(/\/lib\/jvm$/, '') };
}

function installedHomes(): string[] {
  const { JAVA_HOME: chosen = '' } = process.env;
  return [
    ...(chosen === '' ? [] : [chosen]),
    ...allOnPath('java').map((program) => dirname(dirname(realpathSync(program)))),
    ...foldersIn('/usr/lib/jvm'),
    ...foldersIn('/Library/Java/JavaVirtualMachines').map((jdk) => join(jdk, 'Contents', 'Home')),
  ];
}

function isSuitable(home: string): boolean {
  if (!['release', 'bin/java', 'bin/jar'].every((file) => existsSync(join(home, file)))) {
    return false;
  }
  const release = readFileSync(join(home, 'release'), 'utf8');
  return Number(/^JAVA_VERSION="(\d+)/m.exec(release)?.[1]) >= OLDEST;
}

async function install(progress: Progress): Promise<string> {
  const advice =
    `Kafka and Elasticsearch need a JDK, ${OLDEST} or later, and none is in JAVA_HOME, on the PATH or in /usr/lib/jvm. ` +
    `Install one (\`apt install openjdk-${OLDEST}-jdk-headless\`, \`brew install openjdk\`) or set JAVA_HOME.`;
  const prefix = await installFromConda({ name: 'openjdk', version: '25', advice }, progress);
  return join(prefix, 'lib', 'jvm');
}
