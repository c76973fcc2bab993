import { accessSync, constants, existsSync, statfsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { FolderInUseError, inspectLog, KeyFiles, type LogState } from '#log';
import type { Settings } from '#settings';
import { counted } from '../print/text.js';
import { checked, failed, type Finding, ok, type Verdict, warning } from './finding.js';

/** The embedded database's write-ahead log alone may take an eighth of this. */
const LEAST_FREE_BYTES: number = 2 ** 30;

export async function checkDataFolder({ ANNALS_DATA_DIR: folder }: Settings): Promise<Finding[]> {
  return checked('data folder', 'Set ANNALS_DATA_DIR to a folder that this user can write.', () => {
    let nearest = folder;
    while (!existsSync(nearest)) nearest = dirname(nearest);
    if (!statSync(nearest).isDirectory()) throw new Error(`${nearest} is not a folder.`);
    accessSync(nearest, constants.W_OK);
    const { bavail, bsize } = statfsSync(nearest);
    const free = `${folder}, with ${((bavail * bsize) / 1e9).toFixed(1)} GB free`;
    const { path: key } = new KeyFiles(folder);
    const isKeyOpen = existsSync(key) && (statSync(key).mode & 0o077) !== 0;
    return [
      bavail * bsize < LEAST_FREE_BYTES ? warning(free, 'Make room on its disk.') : ok(free),
      ...(isKeyOpen
        ? [warning('Other users can read the master key.', `Run chmod 600 ${key}`)]
        : []),
    ];
  });
}

export async function checkDatabase(settings: Settings): Promise<Finding[]> {
  const isEmbedded = settings.DATABASE_URL === undefined;
  const cure = isEmbedded
    ? 'Restore a backup into a new ANNALS_DATA_DIR, with annals restore.'
    : 'Check DATABASE_URL, and that the server lets this machine in.';
  return checked('database', cure, async () => {
    if (isEmbedded && !existsSync(join(settings.ANNALS_DATA_DIR, 'postgres')))
      return [ok('embedded, and made at the first start')];
    try {
      const state = await inspectLog(settings);
      return [...verdictsOn(state), verdictOnKey(state, isEmbedded)];
    } catch (error) {
      if (!(error instanceof FolderInUseError)) throw error;
      return [
        warning('Not checked: another command has it open.', 'Try again when that has ended.'),
      ];
    }
  });
}

function verdictsOn(state: LogState): Verdict[] {
  const { version, isNew, migrationsDue: due } = state;
  const name = `PostgreSQL ${version}`;
  const grant = 'create role annals_service nologin; grant annals_service to LOGIN;';
  return [
    state.isOfLaterRelease
      ? failed(`${name}, written by a later release.`, 'Upgrade Annals.')
      : isNew || due === 0
        ? ok(
            `${name}, ${isNew ? 'with no tables until the first start' : 'with its tables up to date'}`,
          )
        : warning(
            `${name}, with ${counted(due, 'migration')} due.`,
            'Back up, then run annals migrate.',
          ),
    ...(state.hasRole
      ? []
      : [failed('The login lacks a role.', `Have an administrator run: ${grant}`)]),
    ...(state.isDurable
      ? []
      : [
          warning(
            'A crash could lose acknowledged writes.',
            'Turn on fsync and synchronous_commit.',
          ),
        ]),
  ];
}

function verdictOnKey({ masterKey, isNew }: LogState, isEmbedded: boolean): Verdict {
  if (masterKey === 'fits') return ok('the master key opens it');
  if (masterKey === 'untried') return ok('nothing is encrypted yet');
  const cure = isNew
    ? 'Set ANNALS_MASTER_KEY to the output of openssl rand -base64 32, and keep it safe.'
    : `${isEmbedded ? 'Put back master.key, or set' : 'Set'} ANNALS_MASTER_KEY to the one that the store was made with.`;
  return failed(`The master key is ${masterKey}.`, cure);
}
