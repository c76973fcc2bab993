import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cached } from '#local-cluster';
import { ROOT, run } from '../support/harness.js';

const REQUIREMENTS = join(ROOT, 'test/api/requirements.txt');

/** The program's path, in a virtualenv in the cache folder that is made if need be. */
export async function schemathesis() {
  const pins = createHash('sha256').update(readFileSync(REQUIREMENTS)).digest('hex');
  const folder = await cached(`schemathesis-${pins.slice(0, 12)}`, {}, async (folder) => {
    const steps = [
      ['python3', '-m', 'venv', folder],
      [
        join(folder, 'bin/python'),
        '-m',
        'pip',
        'install',
        '--quiet',
        '--only-binary=:all:',
        '-r',
        REQUIREMENTS,
      ],
    ];
    for (const [command = '', ...args] of steps) {
      const { code, stdout, stderr } = await run(command, args, {});
      if (code === 0) continue;
      throw new Error(
        `This suite needs Python 3.11 or later, with venv, and PyPI. It stopped at: ${command} ${args.join(' ')}\n${stdout}${stderr}`,
      );
    }
  });
  return join(folder, 'bin/schemathesis');
}
