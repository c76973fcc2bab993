import pg from 'pg';
import { QueryFailedError, type QueryRunner, QueryRunnerAlreadyReleasedError } from 'typeorm';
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

const names = new Map<string, string>();
const plannedAt = new WeakMap<pg.Client, number>();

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
      await connection.send({ text: PLANNING });
      plannedAt.set(client, performance.now());
    }
    return connection;
  }

  async query(text: string, values: unknown[] = []): Promise<unknown[]> {
    const name = nameOf(text);
    if (name === undefined) return this.send({ text, values });
    if (performance.now() - (plannedAt.get(this.client) ?? 0) > PLAN_LIFE_MS) {
      plannedAt.set(this.client, performance.now());
      await this.send({ text: 'discard plans' });
    }
    return this.send({ name, text, values });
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
