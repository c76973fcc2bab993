import { checkListeningAddress } from '#http';
import { type Observer, observe } from '#runtime';
import { readSettings, type Settings, SetupError } from '#settings';
import { createLogger } from '#telemetry';
import { boot, type Booted, type Services } from './boot.js';
import { listen, untilToldToStop } from './listen.js';

/** Under the half minute that Kubernetes gives. What is cut short is done again by another. */
const STOP_MS: number = 25_000;

type Running = Pick<Booted, 'app' | 'close'>;

/** The whole life of a service's process. Services in separate processes meet only on servers. */
export async function runService(name: string, services: Services): Promise<void> {
  await runProcess(name, ['DATABASE_URL', 'KAFKA_BROKERS', 'ELASTICSEARCH_URL'], (observer) =>
    boot(observer, services),
  );
}

export async function runProcess(
  name: string,
  needs: readonly (keyof Settings)[],
  start: (observer: Observer) => Promise<Running>,
): Promise<void> {
  try {
    const settings = readSettings(process.env);
    const missing = needs.filter((variable) => settings[variable] === undefined);
    if (missing.length > 0) throw new SetupError(`The ${name} needs ${missing.join(', ')}.`);
    checkListeningAddress(settings);
    const observer = await observe(name, settings);
    await serve(await start(observer), observer);
    await observer.close();
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    createLogger('error', name).fatal(error.message);
    process.exitCode = 1;
  }
}

async function serve(running: Running, { settings, logger }: Observer): Promise<void> {
  const stopped = untilToldToStop();
  try {
    logger.info({ url: await listen(running.app, settings) }, 'Listening');
    await stopped;
  } finally {
    setTimeout(() => {
      logger.error('A server that does not answer is holding up the stop');
      process.exit(1);
    }, STOP_MS).unref();
    await running.close();
  }
}
