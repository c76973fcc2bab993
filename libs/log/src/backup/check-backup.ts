import { z } from 'zod';
import { type Settings, SetupError } from '#settings';
import { Key, UnreadableError } from '../keys/key.js';
import { secretsOf } from '../keys/master-key.js';
import { MIGRATIONS } from '../migrations/index.js';
import { type BackupSummary, readBackup } from './format.js';

const Wrapped = z.object({
  id: z.string(),
  wrapped_key: z.string().transform((hex) => Buffer.from(hex.slice('\\x'.length), 'hex')),
});

/** Proves that a backup is whole, that this release knows its tables, and that the keys at hand open it. */
export async function checkBackup(
  bytes: AsyncIterable<Uint8Array>,
  settings: Settings,
): Promise<BackupSummary> {
  const { current, others, files } = secretsOf(settings);
  const keys = [current ?? [], others].flat().map((secret) => new Key(secret));
  let shut = 0;
  // A damaged file is told as such, and not as a wrong key, so the verdict waits for its end.
  const summary = await readBackup(bytes, ({ row }) => {
    const owner = 'wrapped_key' in row ? Wrapped.safeParse(row).data : undefined;
    if (owner && !keys.some((key) => opens(key, owner))) shut++;
  });

  const known = MIGRATIONS.map((Migration) => new Migration().name);
  const later = summary.migrations.find((name) => !known.includes(name));
  if (later !== undefined) {
    throw new SetupError(
      `The backup is from a later release (${summary.release}, migration ${later}). Upgrade Annals to restore it.`,
    );
  }
  if (shut > 0) {
    const cure = files && current === null ? `Copy that key to ${files.path}, or set` : 'Set';
    throw new SetupError(
      `The backup was made under a master key that is not here. ${cure} ANNALS_PREVIOUS_MASTER_KEY to it.`,
    );
  }
  return summary;
}

function opens(key: Key, { id, wrapped_key: wrapped }: z.infer<typeof Wrapped>): boolean {
  try {
    key.unwrap(wrapped, id);
    return true;
  } catch (error) {
    if (error instanceof UnreadableError) return false;
    throw error;
  }
}
