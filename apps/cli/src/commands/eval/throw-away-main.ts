import { rmSync } from 'node:fs';
import { readSettings } from '#settings';
import { serve } from '../../server/serve.js';

const [, , folder] = process.argv;
if (folder === undefined || !process.send) throw new Error('Only annals eval runs this.');

// If the command is killed outright, nobody else is left to stop this server or clear up after it.
process.once('exit', () => {
  if (!process.connected) rmSync(folder, { recursive: true, force: true });
});
process.once('disconnect', () => process.exit());
if (!process.connected) process.exit();

await serve(readSettings({ ...process.env, ANNALS_DATA_DIR: folder }));
process.exit();
