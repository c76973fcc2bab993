import { createReadStream, existsSync } from 'node:fs';
import { mkdir, open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { LedgerEntry } from '#contracts';
import { SetupError } from '#settings';
import { jsonIn } from '#wire';
import type { Ledger } from './ledger.js';

/** JSON Lines. Each write begins a new line, so one that a crash cut short spoils no other. */
export class FileLedger implements Ledger {
  constructor(readonly place: string) {}

  async append(entries: readonly LedgerEntry[]): Promise<void> {
    await mkdir(dirname(this.place), { recursive: true, mode: 0o700 });
    const lines = entries.map((entry) => `\n${JSON.stringify(entry)}`).join('');
    const file = await open(this.place, 'a', 0o600);
    await file
      .writeFile(lines)
      .then(() => file.sync())
      .finally(() => file.close());
    const folder = await open(dirname(this.place));
    await folder.sync().finally(() => folder.close());
  }

  async *entries(): AsyncGenerator<LedgerEntry> {
    if (!existsSync(this.place)) return;
    let number = 0;
    for await (const line of createInterface(createReadStream(this.place))) {
      number++;
      const json = jsonIn(line);
      // A write that was cut short was never acknowledged, and so was made again.
      if (json === undefined && '{"format":'.startsWith(line.slice(0, 10))) continue;
      const { data: entry } = LedgerEntry.safeParse(json);
      if (!entry)
        throw new SetupError(
          `Line ${number} of ${this.place} is not an erasure that this release knows.`,
        );
      yield entry;
    }
  }
}
