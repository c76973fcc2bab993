import type { MigrationInterface } from 'typeorm';
import { z } from 'zod';
import type { Connection } from './connection.js';

/** A `bigint` column, which the driver hands over as a string. */
export const BigNumber = z.coerce.number();

/** A condition that holds, and lets its transaction commit without waiting for the disk. */
export const WITHOUT_SYNC: string = "set_config('synchronous_commit', 'off', true) = 'off'";

export type Row = Readonly<Record<string, unknown>>;

/** One connection's statements. Every row is parsed, so no type is taken on trust. */
export class Sql {
  constructor(private readonly connection: Connection) {}

  async run(text: string, parameters?: unknown[]): Promise<void> {
    await this.connection.query(text, parameters);
  }

  async rows<Parsed>(
    schema: z.ZodType<Parsed>,
    text: string,
    parameters?: unknown[],
  ): Promise<Parsed[]> {
    const records = await this.connection.query(text, parameters);
    return records.map((record) => schema.parse(record));
  }

  async first<Parsed>(
    schema: z.ZodType<Parsed>,
    text: string,
    parameters?: unknown[],
  ): Promise<Parsed | null> {
    return (await this.rows(schema, text, parameters))[0] ?? null;
  }

  /** For a statement that always gives a row. */
  async one<Parsed>(
    schema: z.ZodType<Parsed>,
    text: string,
    parameters?: unknown[],
  ): Promise<Parsed> {
    const row = await this.first(schema, text, parameters);
    if (row === null) throw new Error(`No row came of: ${text}`);
    return row;
  }

  async migrate(migration: MigrationInterface): Promise<void> {
    await migration.up(this.connection.runner);
  }

  /** Many rows in one round trip. Their keys are the columns. */
  async insert(table: string, rows: readonly Row[], onConflict = ''): Promise<void> {
    const [sample] = rows;
    if (!sample) return;
    const columns = Object.keys(sample).join(', ');
    await this.run(
      `insert into ${table} (${columns})
       select ${columns} from json_populate_recordset(null::${table}, $1) ${onConflict}`,
      [JSON.stringify(rows)],
    );
  }

  /** Inserts the rows, or overwrites those whose `key` columns are taken. */
  async upsert(table: string, key: string, rows: readonly Row[]): Promise<void> {
    const updates = Object.keys(rows[0] ?? {}).map((column) => `${column} = excluded.${column}`);
    await this.insert(table, rows, `on conflict (${key}) do update set ${updates.join(', ')}`);
  }
}
