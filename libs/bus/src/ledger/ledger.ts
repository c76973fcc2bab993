import type { LedgerEntry } from '#contracts';

/** Erasures, kept where a restore of the database does not roll them back. */
export interface Ledger {
  /** Where it is, for a person. */
  readonly place: string;
  /** Resolves once the entries are durable. One may be appended twice. */
  append(entries: readonly LedgerEntry[]): Promise<void>;
  entries(): AsyncIterable<LedgerEntry>;
}
