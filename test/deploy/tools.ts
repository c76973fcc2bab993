import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

const CACHE = join(homedir(), '.cache', 'annals', 'deploy-tools');

const CONDA_PACKAGES = {
  helm: 'kubernetes-helm=4.2.0',
  kubectl: 'kubernetes-client=1.34.3',
  'kube-apiserver': 'kubernetes-server=1.34.3',
  etcd: 'etcd=3.4.16',
  'docker-compose': 'docker-compose=5.5.1',
};

export type Tool = keyof typeof CONDA_PACKAGES | 'promtool';

/** The program's path: on the PATH, or else installed into the cache. */
export function locate(tool: Tool) {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, tool));
  const found = onPath.find((path) => existsSync(path));
  if (found) return found;
  const source = tool === 'promtool' ? "Debian's package of it" : CONDA_PACKAGES[tool];
  try {
    return tool === 'promtool' ? fromDebian() : fromCondaForge(tool, source);
  } catch (cause) {
    const means = tool === 'promtool' ? 'apt-get' : 'micromamba';
    throw new Error(
      `This suite needs ${tool}. It is not on the PATH, and ${means} could not install ${source}.`,
      { cause },
    );
  }
}

function fromCondaForge(tool: string, pinned: string) {
  return cached(pinned.replace('=', '-'), join('bin', tool), (folder) => {
    const options = ['--yes', '--quiet', '--override-channels', '--channel=conda-forge'];
    const places = [`--root-prefix=${join(folder, '..', 'root')}`, `--prefix=${folder}`];
    execFileSync('micromamba', ['create', ...options, ...places, pinned], { stdio: 'pipe' });
  });
}

/** conda-forge's Prometheus has no promtool. Debian's is unpacked, which needs no root. */
function fromDebian() {
  return cached('promtool', 'usr/bin/promtool', (folder) => {
    const cwd = join(folder, '..');
    const download = (name: string) =>
      execFileSync('apt-get', ['download', name], { cwd, stdio: 'pipe' });
    try {
      download('promtool');
    } catch {
      // Up to Debian 12 it is part of the server's package.
      download('prometheus');
    }
    execFileSync('dpkg-deb', ['--extract', readdirSync(cwd)[0]!, folder], { cwd });
  });
}

/** Installs aside and then renames, since suites that run at once may want the same tool. */
function cached(name: string, program: string, install: (folder: string) => void) {
  const path = join(CACHE, name, program);
  if (existsSync(path)) return path;
  mkdirSync(CACHE, { recursive: true });
  const scratch = mkdtempSync(join(CACHE, 'partial-'));
  try {
    install(join(scratch, name));
    renameSync(join(scratch, name), join(CACHE, name));
  } catch (error) {
    if (!existsSync(path)) throw error;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return path;
}
