import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { openDatabase, rotateKey, type Rotation } from '#log';
import { type Settings, SetupError } from '#settings';

export async function rotate(settings: Settings): Promise<Rotation> {
  const { DATABASE_URL: url, ANNALS_DATA_DIR: folder } = settings;
  if (url === undefined && !existsSync(join(folder, 'postgres')))
    throw new SetupError(`There is no store in ${folder}. Check ANNALS_DATA_DIR.`);
  const opened = await openDatabase(settings);
  return rotateKey(settings, opened.database).finally(() => opened.close());
}
