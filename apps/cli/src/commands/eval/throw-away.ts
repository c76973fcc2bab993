import { type ChildProcess, fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { type Address, EvalError } from '#eval';
import type { Environment } from '#settings';
import { serverOf } from '../../server/address-file.js';

const LOG_KEPT: number = 2000;
const STOP_MS: number = 5000;

/** Runs an embedded Annals in a child process and a temporary folder, and leaves neither behind. */
export async function withThrowAway<Result>(
  environment: Environment,
  signal: AbortSignal,
  use: (address: Address) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), 'annals-eval-'));
  // The data may be private, and loopback is open to every user of the machine.
  const key = randomUUID();
  const child = fork(new URL('throw-away-main.js', import.meta.url), [folder], {
    env: { ...environment, ANNALS_HOST: '127.0.0.1', ANNALS_PORT: '0', ANNALS_ADMIN_KEY: key },
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  const exited = new Promise((resolve) => child.once('exit', resolve).once('error', resolve));
  let log = '';
  child.stderr?.setEncoding('utf8').on('data', (text: string) => {
    log = (log + text).slice(-LOG_KEPT);
  });
  try {
    for (;;) {
      const url = serverOf(folder)?.url ?? null;
      if (url !== null) return await use({ url, key });
      if (hasEnded(child)) throw new EvalError('It did not start.');
      await setTimeout(50, undefined, { signal });
    }
  } catch (error) {
    if (signal.aborted || !(error instanceof EvalError)) throw error;
    // A connection breaks a moment before the process is known to have ended.
    await Promise.race([exited, setTimeout(100)]);
    if (!hasEnded(child)) throw error;
    const how = child.signalCode ?? `status ${String(child.exitCode)}`;
    throw new EvalError(`The throw-away server ended with ${how}. ${error.message}\n${log}`.trim());
  } finally {
    child.kill();
    await Promise.race([exited, setTimeout(STOP_MS, undefined, { ref: false })]);
    child.kill('SIGKILL');
    await exited;
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

function hasEnded({ exitCode, signalCode }: ChildProcess): boolean {
  return exitCode !== null || signalCode !== null;
}
