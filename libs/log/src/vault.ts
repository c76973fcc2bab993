import { z } from 'zod';
import { batchesWithin } from '#domain';
import type { Sql } from './database/sql.js';
import { type Key, UnreadableError } from './keys/key.js';

/** PGlite keeps the memory that its longest statement took. */
const STATEMENT_BYTES: number = 1_000_000;

/** A row as a query that joins the vault selects it. */
export const Sealed = z.object({ id: z.string(), ciphertext: z.instanceof(Buffer) });
export type Sealed = z.infer<typeof Sealed>;

/** A profile's encrypted rows, for the length of one transaction. */
export class Vault {
  private readonly plaintexts = new Map<string, Buffer>();
  private unwritten: { id: string; ciphertext: string; derived_from: readonly string[] }[] = [];

  constructor(
    private readonly sql: Sql,
    /** Or a namespace, for its control stream. */
    private readonly profile: { readonly id: string; readonly key: Key },
  ) {}

  /** `derivedFrom` lists the rows whose erasure must take this one with it. */
  put(id: string, content: object, derivedFrom: readonly string[]): void {
    this.putBytes(id, Buffer.from(JSON.stringify(content)), derivedFrom);
  }

  putBytes(id: string, plaintext: Buffer, derivedFrom: readonly string[]): void {
    const ciphertext = `\\x${this.profile.key.seal(plaintext, this.placeOf(id)).toString('hex')}`;
    this.plaintexts.set(id, plaintext);
    this.unwritten.push({ id, ciphertext, derived_from: derivedFrom });
  }

  async flush(): Promise<void> {
    const batches = batchesWithin(
      this.unwritten,
      STATEMENT_BYTES,
      ({ ciphertext }) => ciphertext.length,
    );
    for (const batch of batches) await this.sql.insert('vault', batch);
    this.unwritten = [];
  }

  /** Fetches rows in one round trip, for `read` to find. */
  async load(ids: readonly (string | null)[]): Promise<void> {
    const missing = [...new Set(ids)].filter((id) => id !== null && !this.plaintexts.has(id));
    if (missing.length === 0) return;
    const rows = await this.sql.rows(
      Sealed,
      'select id, ciphertext from vault where id = any($1)',
      [missing],
    );
    for (const row of rows) this.plaintexts.set(row.id, this.openBytes(row));
  }

  /** Those of `ids` that are stored, with every row that was derived from one, however indirectly. */
  async withDerived(ids: readonly string[]): Promise<string[]> {
    const found = new Set<string>();
    for (let next = ids, isFirst = true; next.length > 0; isFirst = false) {
      const rows = await this.sql.rows(
        z.object({ id: z.string() }),
        isFirst
          ? 'select id from vault where id = any($1)'
          : `select distinct id from vault, unnest(derived_from) as parent
             where parent in (select unnest($1::uuid[]))`,
        [next],
      );
      next = rows.map(({ id }) => id).filter((id) => !found.has(id));
      for (const id of next) found.add(id);
    }
    return [...found];
  }

  /** For taking erased words out of a row that stays. */
  async rewrite(id: string, content: object): Promise<void> {
    const ciphertext = this.profile.key.seal(
      Buffer.from(JSON.stringify(content)),
      this.placeOf(id),
    );
    await this.sql.run('update vault set ciphertext = $2 where id = $1', [id, ciphertext]);
    this.plaintexts.delete(id);
  }

  /** Only beside the event that says so: a row that is merely missing stops a replay. */
  async delete(ids: readonly string[]): Promise<void> {
    await this.sql.run('delete from vault where id = any($1)', [ids]);
    this.forget();
  }

  /** Lets go of what was loaded, so that a long transaction does not come to hold everything. */
  forget(): void {
    this.plaintexts.clear();
  }

  read<Content>(schema: z.ZodType<Content>, id: string): Content {
    const plaintext = this.plaintexts.get(id);
    if (!plaintext) throw new UnreadableError(`${this.placeOf(id)} is missing.`);
    return schema.parse(JSON.parse(plaintext.toString()));
  }

  open<Content>(schema: z.ZodType<Content>, row: Sealed): Content {
    return schema.parse(JSON.parse(this.openBytes(row).toString()));
  }

  openBytes({ id, ciphertext }: Sealed): Buffer {
    return this.profile.key.open(ciphertext, this.placeOf(id));
  }

  private placeOf(id: string): string {
    return `vault row ${this.profile.id}/${id}`;
  }
}
