import { Command } from 'commander';
import type { Rotation } from '#log';
import { readSettings } from '#settings';
import { counted, print } from '../print/text.js';

export const rotateKeyCommand: Command = new Command('rotate-key')
  .description("wrap every namespace's and profile's key with a new master key")
  .option('--json', 'print JSON, for scripts')
  .action(async (options: { json?: boolean }) => {
    const { rotate } = await import('../server/rotate-key.js');
    print(await rotate(readSettings(process.env)), options, describeRotation);
  });

function describeRotation({ rewrapped, file, retiredTo }: Rotation): string {
  const done = `Rewrapped ${counted(rewrapped, 'key')}, and none is left under an older master key.`;
  if (file === null)
    return `${done}\nANNALS_PREVIOUS_MASTER_KEY can now be unset. Keep that key for as long as the backups made under it.`;
  const old =
    retiredTo === null
      ? 'This finished an earlier rotation. The old key is beside it'
      : `The old key is now ${retiredTo}`;
  return `${done}\nThe new master key is ${file}. Back it up: nothing opens without it.\n${old}. Only older backups need it: move it to where their keys are kept.`;
}
