import pg from 'pg';
import { QueryFailedError, type QueryRunner, QueryRunnerAlreadyReleasedError } from 'typeorm';
import { z } from 'zod';
import { NoConnectionError } from './faults.js';

/**
 * A plan outlives the size of the table that it was made for, so it must never be a scan where an
 * index would do. Estimates are high on purpose (see the migration `Plans`), and no reason to compile.
 */
const PLANNING: string = 'set enable_seqscan = off; set jit = off';
/** A table may grow far in one transaction, with nothing to tell a plan that it is out of date. */
const PLAN_LIFE_MS: number = 20_000;

const MAX_PREPARED: number = 500;
const IS_QUERY: RegExp = /^\s*\(?(?:select|insert|update|delete|with)\b/;
/** Several statements cannot be prepared, and `*` would fail once a later release adds a column. */
const IS_UNFIT: RegExp = /;|(?:select |returning |\.)\*/;

const Backend = z.object({ pid: z.number(), version: z.string() });
const Greeted = z.object({ processID: z.number().nullable() });

const names = new Map<string, string>();
/** When each session's plans were made. Null behind a pooler, where nothing outlives a transaction. */
const plannedAt = new WeakMap<pg.Client, number | null>();

/** One of the pool's connections. It prepares statements, since planning is most of what they cost. */
export class Connection {
  private constructor(
    readonly runner: QueryRunner,
    private readonly client: pg.Client,
  ) {}

  static async of(runner: QueryRunner): Promise<Connection> {
    const client: unknown = await runner.connect().catch((cause: unknown) => {
      throw new NoConnectionError('The database does not answer.', { cause });
    });
    if (!(client instanceof pg.Client)) throw new Error('TypeORM has another copy of pg.');
    const connection = new Connection(runner, client);
    if (!plannedAt.has(client)) {
      const isOwn = await connection.hasOwnSession();
      if (isOwn) await connection.send({ text: PLANNING });
      plannedAt.set(client, isOwn ? performance.now() : null);
    }
    return connection;
  }

  async query(text: string, values: unknown[] = []): Promise<unknown[]> {
    const planned = plannedAt.get(this.client) ?? null;
    const name = nameOf(text);
    if (planned === null || name === undefined) return this.send({ text, values });
    if (performance.now() - planned > PLAN_LIFE_MS) {
      plannedAt.set(this.client, performance.now());
      await this.send({ text: 'discard plans' });
    }
    return this.send({ name, text, values });
  }

  /** A pooler greets its client with a process id of its own making. PGlite has just the one session. */
  private async hasOwnSession(): Promise<boolean> {
    const [row] = await this.send({ text: 'select pg_backend_pid() as pid, version()' });
    const { pid, version } = Backend.parse(row);
    return version.includes('PGlite') || Greeted.parse(this.client).processID === pid;
  }

  private async send(statement: pg.QueryConfig<unknown[]>): Promise<unknown[]> {
    if (this.runner.isReleased) throw new QueryRunnerAlreadyReleasedError();
    try {
      return (await this.client.query<pg.QueryResultRow, unknown[]>(statement)).rows;
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      throw new QueryFailedError(statement.text, statement.values, error);
    }
  }
}

function nameOf(text: string): string | undefined {
  if (!names.has(text) && names.size < MAX_PREPARED && IS_QUERY.test(text) && !IS_UNFIT.test(text))
    names.set(text, `annals_${names.size}`);
  return names.get(text);
}
