import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Environment, temporaryFolder } from '../../support/stores.js';
import { Installation, type Setup } from './installation.js';

/** Loaded stores, each with the notes of its loading. Whatever is measured runs on a copy. */
export class Shelf {
  constructor(
    private readonly setup: Setup,
    private readonly folder = temporaryFolder(),
  ) {
    mkdirSync(folder, { recursive: true });
  }

  /** Unless it is there already, makes the store `name` by loading more into a copy of `base`. */
  async stock<Notes>(
    name: string,
    base: string | null,
    load: (annals: Installation) => Promise<Notes>,
  ): Promise<Notes> {
    const [store, notes] = [this.pathOf(name), `${this.pathOf(name)}.json`];
    if (!existsSync(notes)) {
      console.error(`Loading ${name}`);
      rmSync(store, { recursive: true, force: true });
      if (base !== null) copy(this.pathOf(base), store);
      writeFileSync(notes, JSON.stringify(await Installation.during(this.setup, store, load)));
    }
    return readFigures(notes);
  }

  async onCopyOf<Result>(
    name: string,
    work: (annals: Installation) => Promise<Result>,
    changes: Environment = {},
  ) {
    console.error(`Measuring ${name}`);
    const store = join(temporaryFolder(), 'store');
    copy(this.pathOf(name), store);
    try {
      return await Installation.during(
        { ...this.setup, settings: { ...this.setup.settings, ...changes } },
        store,
        work,
      );
    } finally {
      rmSync(store, { recursive: true, force: true });
    }
  }

  private pathOf(name: string) {
    return join(this.folder, `${this.setup.deployment}-${name}`);
  }
}

/** JSON has written null for what could not be measured. */
export function readFigures<Figures>(file: string): Figures {
  return JSON.parse(readFileSync(file, 'utf8'), (_, value) => value ?? NaN);
}

/** Written through, or the first commit that is measured would wait for the whole copy. */
function copy(from: string, to: string) {
  execFileSync('cp', ['-a', from, to]);
  execFileSync('sync', ['--file-system', to]);
}
