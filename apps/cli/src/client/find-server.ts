import { type Environment, type Settings, urlOf } from '#settings';
import { serverOf } from '../server/address-file.js';
import { isAnnalsAt } from './over-http.js';

/** The address of a running server that has the store which the settings mean. */
export async function findServer(
  settings: Settings,
  environment: Environment,
): Promise<string | null> {
  if (settings.DATABASE_URL !== undefined) return null;
  // Whoever names a store means that store, whatever else listens on the usual port.
  const usual = urlOf(settings.ANNALS_HOST, settings.ANNALS_PORT);
  if (!environment.ANNALS_DATA_DIR && (await isAnnalsAt(usual))) return usual;
  const own = serverOf(settings.ANNALS_DATA_DIR);
  return own && (await isAnnalsAt(own.url)) ? own.url : null;
}
