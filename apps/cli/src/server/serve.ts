import { checkListeningAddress } from '#http';
import { type Settings, SetupError } from '#settings';
import { messageOf } from '#telemetry';
import { publishAddress, urlOf } from './address-file.js';
import { type Annals, boot } from './boot.js';
import { embedderNews, welcome } from './welcome.js';

/** Serves until the process is told to stop. */
export async function serve(settings: Settings): Promise<void> {
  checkListeningAddress(settings);
  const annals = await boot(settings);
  const stopped = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
  try {
    const url = await listen(annals, settings);
    const withdraw =
      settings.DATABASE_URL === undefined ? publishAddress(settings.ANNALS_DATA_DIR, url) : null;
    console.log(welcome(annals.runtime, url));

    const { embedder, changes } = annals.runtime.models;
    const report = (): void => {
      console.log(`\n${embedderNews(embedder.model, embedder.state)}`);
    };
    changes.on('embedder', report);
    report();

    await stopped;
    changes.off('embedder', report);
    withdraw?.();
  } finally {
    await annals.close();
  }
}

async function listen(
  { app }: Annals,
  { ANNALS_HOST: host, ANNALS_PORT: port }: Settings,
): Promise<string> {
  try {
    await app.listen(port, host);
  } catch (error) {
    throw new SetupError(
      `Cannot listen: ${messageOf(error)}. Set ANNALS_PORT or ANNALS_HOST to another.`,
    );
  }
  return urlOf(host, Number(new URL(await app.getUrl()).port));
}
