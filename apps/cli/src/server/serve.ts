import { boot, type Booted, listen, untilToldToStop } from '#host';
import { checkListeningAddress } from '#http';
import { FolderInUseError } from '#log';
import { type Observer, observe } from '#runtime';
import { type Settings, SetupError } from '#settings';
import { publishAddress, serverOf } from './address-file.js';
import { ALL_SERVICES } from './all-services.js';
import { untilIdle } from './until-idle.js';
import { embedderNews, welcome } from './welcome.js';

/** Serves until the process is told to stop, or with `whileUsed`, until nobody uses it. */
export async function serve(settings: Settings, { whileUsed = false } = {}): Promise<void> {
  checkListeningAddress(settings);
  const observer = await observe('annals', settings);
  const annals = await open(observer);
  const stopped = untilToldToStop();
  try {
    const url = await listen(annals.app, settings).catch((error: unknown) => {
      if (!whileUsed) throw error;
      return listen(annals.app, { ...settings, ANNALS_PORT: 0 });
    });
    const withdraw =
      settings.DATABASE_URL === undefined ? publishAddress(settings.ANNALS_DATA_DIR, url) : null;
    console.log(welcome(annals.runtime, url));

    const { embedder, changes } = annals.runtime.models;
    const report = (): void => {
      console.log(`\n${embedderNews(embedder.model, embedder.state)}`);
    };
    changes.on('embedder', report);
    report();

    await Promise.race([stopped, ...(whileUsed ? [untilIdle(annals)] : [])]);
    changes.off('embedder', report);
    withdraw?.();
  } finally {
    await annals.close();
    await observer.close();
  }
}

async function open(observer: Observer): Promise<Booted> {
  try {
    return await boot(observer, { ...ALL_SERVICES, reranks: true });
  } catch (error) {
    const other = error instanceof FolderInUseError && serverOf(observer.settings.ANNALS_DATA_DIR);
    if (!other) throw error;
    throw new SetupError(`${error.message} It is process ${other.pid}, and serves ${other.url}.`);
  }
}
