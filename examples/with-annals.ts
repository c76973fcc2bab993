import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Annals, type ProfileClient } from 'annals/client';

const COMMAND = fileURLToPath(new URL('../dist/bundle/cli.js', import.meta.url));

type Example = (profile: (name: string) => ProfileClient) => Promise<void>;

/** Runs an example on the server at ANNALS_URL, or else on one of its own, and leaves nothing behind. */
export async function withAnnals(example: Example): Promise<void> {
  if (process.env.ANNALS_URL) return inFreshProfiles(new Annals(), example);

  const folder = await mkdtemp(join(tmpdir(), 'annals-example-'));
  // Whatever names a real database, cluster or model must not reach it.
  const settings = /^(ANNALS_(?!MODEL_DIR)|OPENAI_|DATABASE_URL|KAFKA_|ELASTICSEARCH_|OTEL_)/;
  const inherited = Object.entries(process.env).filter(([name]) => !settings.test(name));
  const server = spawn(process.execPath, [COMMAND, 'serve'], {
    env: { ...Object.fromEntries(inherited), ANNALS_DATA_DIR: folder, ANNALS_PORT: '0' },
  });
  const exited = once(server, 'exit');
  // Ctrl-C stops the server too, which ends the example by way of the clearing up below.
  process.once('SIGINT', () => server.kill());
  try {
    const url = await new Promise<string>((resolve, reject) => {
      let output = '';
      const read = (data: Buffer): void => {
        output += data.toString();
        const [, found] = /listening on (\S+)\n/.exec(output) ?? [];
        if (found) resolve(found);
      };
      server.stdout.on('data', read);
      server.stderr.on('data', read);
      server.once('exit', () => {
        reject(new Error(`Annals did not start:\n${output}`));
      });
    });
    await inFreshProfiles(new Annals({ url }), example);
  } finally {
    server.kill();
    await exited;
    await rm(folder, { recursive: true, force: true });
  }
}

async function inFreshProfiles(annals: Annals, example: Example): Promise<void> {
  await annals.ready();
  const made: ProfileClient[] = [];
  try {
    await example((name) => {
      const profile = annals.profile(`${name}/${randomUUID()}`);
      made.push(profile);
      return profile;
    });
  } finally {
    for (const profile of made) await profile.erase();
  }
}
