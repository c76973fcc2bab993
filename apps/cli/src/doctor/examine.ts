import 'reflect-metadata';
import { readSettings, type Settings, SetupError } from '#settings';
import { createLogger, Metrics } from '#telemetry';
import { environmentOf, type Target } from '../client/connect.js';
import { findServer } from '../client/find-server.js';
import { checkModels } from './check-models.js';
import { checkRunning } from './check-running.js';
import { checkCollector, checkElasticsearch, checkIssuer, checkKafka } from './check-servers.js';
import { checkNode, checkSettings } from './check-settings.js';
import { checkDatabase, checkDataFolder } from './check-store.js';
import { failed, type Finding } from './finding.js';

/** One failure hides no other, unless it is in the settings that the rest would go by. */
export async function* examine(target: Target): AsyncGenerator<Finding> {
  yield checkNode();
  const environment = environmentOf(target);
  let settings: Settings;
  try {
    settings = readSettings(environment);
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    for (const problem of error.message.split('\n'))
      yield { check: 'settings', ...failed(problem, 'Mend it, or unset it for its default.') };
    return;
  }
  yield* await checkSettings(settings, environment);

  const { ANNALS_URL: named, DATABASE_URL: database } = settings;
  const url = named ?? (await findServer(settings, environment));
  if (url !== null) yield* await checkRunning(url, settings, target);
  // A mere client has no store and no models.
  if (named !== undefined && database === undefined) return;
  if (database === undefined) yield* await checkDataFolder(settings);
  if (database !== undefined || url === null) yield* await checkDatabase(settings);

  const observer = { settings, logger: createLogger('silent', 'doctor'), metrics: new Metrics() };
  for (const check of [checkKafka, checkElasticsearch, checkIssuer, checkCollector, checkModels])
    yield* await check(observer);
}
