import { boot, listen, untilToldToStop } from '#host';
import { checkListeningAddress } from '#http';
import { observe } from '#runtime';
import type { Settings } from '#settings';
import { publishAddress } from './address-file.js';
import { ALL_SERVICES } from './all-services.js';
import { embedderNews, welcome } from './welcome.js';

/** Serves until the process is told to stop. */
export async function serve(settings: Settings): Promise<void> {
  checkListeningAddress(settings);
  const observer = await observe('annals', settings);
  const annals = await boot(observer, { ...ALL_SERVICES, reranks: true });
  const stopped = untilToldToStop();
  try {
    const url = await listen(annals.app, settings);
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
    await observer.close();
  }
}
