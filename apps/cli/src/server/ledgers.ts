import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Readable } from 'node:stream';
import { FileLedger, type KafkaBus, type Ledger, openLedger } from '#bus';
import type { LedgerEntry } from '#contracts';
import type { Log } from '#log';
import { type Settings, SetupError } from '#settings';
import { applyLedger } from '#store';
import { messageOf } from '#telemetry';

export interface LedgerOutcome {
  readonly places: readonly string[];
  readonly erasures: number;
  /** Those that the restored store lacked. */
  readonly applied: number;
}

/** The store's own ledger, and one that was kept elsewhere. */
export class Ledgers {
  private constructor(
    private readonly own: Ledger,
    private readonly places: readonly string[],
    private readonly kept: readonly LedgerEntry[],
    /** What its own lacks. */
    private readonly brought: readonly LedgerEntry[],
  ) {}

  static async read(
    settings: Settings,
    kafka: KafkaBus | null,
    otherFile: string | undefined,
  ): Promise<Ledgers> {
    if (otherFile !== undefined && !existsSync(otherFile))
      throw new SetupError(`--ledger: there is no file ${otherFile}.`);
    const own = openLedger(settings, kafka);
    const others = otherFile === undefined ? [] : [new FileLedger(resolve(otherFile))];
    const kept = await entriesOf(own);
    const known = new Set(kept.map(keyOf));
    const brought = (await Promise.all(others.map(entriesOf)))
      .flat()
      .filter((entry) => !known.has(keyOf(entry)));
    return new Ledgers(
      own,
      [...new Set([own, ...others].map(({ place }) => place))],
      kept,
      brought,
    );
  }

  /** `unrecorded` are erasures that the store which is being replaced still owed to the ledger. */
  async applyTo(log: Log, unrecorded: readonly LedgerEntry[]): Promise<LedgerOutcome> {
    const joining = [...this.brought, ...unrecorded];
    const entries = [
      ...new Map([...this.kept, ...joining].map((entry) => [keyOf(entry), entry])).values(),
    ];
    const applied = await applyLedger(log, Readable.from(entries));
    if (joining.length > 0) await this.own.append(joining);
    return { places: this.places, erasures: new Set(entries.map(({ id }) => id)).size, applied };
  }
}

function keyOf({ id, part }: LedgerEntry): string {
  return `${id}/${part}`;
}

async function entriesOf(ledger: Ledger): Promise<LedgerEntry[]> {
  const entries: LedgerEntry[] = [];
  try {
    for await (const entry of ledger.entries()) entries.push(entry);
  } catch (error) {
    if (error instanceof SetupError) throw error;
    throw new SetupError(`Cannot read the ledger, ${ledger.place}: ${messageOf(error)}`);
  }
  return entries;
}
