import { readdirSync, readFileSync } from 'node:fs';

const TICK_MS = 10;

function read(pid: number, file: string) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return ''; // It has ended.
  }
}

/** The fields of Linux's `stat` that follow the command's name, for processes and all below them. */
function treeOf(roots: readonly number[]) {
  const all = readdirSync('/proc')
    .map(Number)
    .filter(Boolean)
    .map((pid) => ({ pid, stat: read(pid, 'stat').split(') ').at(-1)!.split(' ').map(Number) }));
  const tree = all.filter(({ pid }) => roots.includes(pid));
  for (const parent of tree) tree.push(...all.filter(({ stat }) => stat[1] === parent.pid));
  return tree;
}

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

/** In user and kernel mode, with that of the children that have ended. */
export function cpuMsOf(roots: readonly number[], inCommand = '') {
  const counted = treeOf(roots).filter(({ pid }) => read(pid, 'cmdline').includes(inCommand));
  return sum(counted.flatMap(({ stat }) => stat.slice(11, 15))) * TICK_MS;
}

/** Upper bounds: a page that processes share counts for each, and their peaks need not coincide. */
export function residentMegabytesOf(roots: readonly number[]) {
  const statuses = treeOf(roots).map(({ pid }) => read(pid, 'status'));
  const total = (name: string) =>
    sum(statuses.map((status) => Number(new RegExp(`${name}:\\s*(\\d+)`).exec(status)?.[1] ?? 0)));
  return { now: (total('VmRSS') * 1024) / 1e6, peak: (total('VmHWM') * 1024) / 1e6 };
}
