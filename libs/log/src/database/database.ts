import pg from 'pg';
import { DataSource } from 'typeorm';
import { z } from 'zod';
import { SetupError } from '#settings';
import { messageOf } from '#telemetry';
import { MIGRATIONS } from '../migrations/index.js';
import { Connection } from './connection.js';
import { Foreground } from './foreground.js';
import { migrate } from './migrate.js';
import { Sql } from './sql.js';
import { type Lane, Turnstile } from './turnstile.js';

export type Address =
  | {
      readonly url: string;
      readonly poolSize: number;
      /** A process that stalls in a transaction loses it, and its locks, after this long. */
      readonly stallSeconds: number;
    }
  | { readonly socketDirectory: string };

export type Access = 'read' | 'write';

const BEGIN: Record<Access, string> = {
  read: 'begin isolation level repeatable read read only',
  write: 'begin isolation level read committed',
};

/** What `set local` did outlives a savepoint that is released. */
const NESTED = [
  'savepoint nested',
  "release nested; reset role; set local annals.stream = ''",
  'rollback to nested; release nested',
] as const;

export class Database {
  private constructor(
    private readonly source: DataSource,
    readonly foreground: Foreground,
    private readonly turnstile: Turnstile | null,
    private readonly lane: Lane,
    private readonly stallMs: number,
    /** The transaction that all work joins, inside `asOne`. */
    private readonly joined: Connection | null = null,
  ) {}

  /** Connects, and unless told not to, brings the tables up to date. */
  static async open(address: Address, { migrates = true } = {}): Promise<Database> {
    const source = new DataSource({
      type: 'postgres',
      driver: pg,
      applicationName: 'annals',
      migrations: MIGRATIONS,
      installExtensions: false,
      ...('url' in address
        ? {
            url: address.url,
            poolSize: address.poolSize,
            connectTimeoutMS: 30_000,
            extra: { keepAlive: true, keepAliveInitialDelayMillis: 10_000 },
          }
        : // PGlite has one session, so a second connection would only share its state.
          {
            host: address.socketDirectory,
            port: 5432,
            username: 'postgres',
            database: 'postgres',
            ssl: false,
            poolSize: 1,
            extra: { idleTimeoutMillis: 0 },
          }),
    });
    try {
      await source.initialize();
      if (migrates) await migrate(source);
    } catch (error) {
      if (source.isInitialized) await source.destroy();
      if (error instanceof SetupError) throw error;
      const name = 'url' in address ? 'the database of DATABASE_URL' : 'the embedded database';
      throw new SetupError(`Cannot open ${name}: ${messageOf(error)}`, { cause: error });
    }
    return 'url' in address
      ? new Database(
          source,
          new Foreground(),
          null,
          'request',
          Math.round(address.stallSeconds * 1000),
        )
      : new Database(source, new Foreground(), new Turnstile(), 'request', 0);
  }

  /** The same database, for work that nobody is waiting on. */
  inBackground(): Database {
    return new Database(
      this.source,
      this.foreground,
      this.turnstile,
      'background',
      this.stallMs,
      this.joined,
    );
  }

  /** Single statements on what spans profiles: the directory, the outbox, the cursors. */
  async shared<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
    return this.connected((connection) => work(new Sql(connection)));
  }

  /** A transaction that row-level security confines to one stream's rows, whatever it asks. */
  async confined<Result>(
    streamId: string,
    access: Access,
    work: (sql: Sql) => Promise<Result>,
  ): Promise<Result> {
    // SET takes no parameters, and one round trip is worth the check that this is a UUID.
    const scope = `set local role annals_service; set local annals.stream = '${z.uuid().parse(streamId)}'`;
    return this.transaction(access, scope, work);
  }

  /** A transaction of the login's own role, for erasing or restoring whole streams. */
  async atomically<Result>(
    work: (sql: Sql) => Promise<Result>,
    access: Access = 'write',
  ): Promise<Result> {
    return this.transaction(access, '', work);
  }

  /** All that `work` does through the database that it is given commits together, or not at all. */
  async asOne<Result>(work: (database: Database) => Promise<Result>): Promise<Result> {
    return this.connected((connection) => {
      const inside = new Database(
        this.source,
        this.foreground,
        new Turnstile(),
        this.lane,
        0,
        connection,
      );
      return bracket(connection, BEGIN.write, 'commit', 'rollback', () => work(inside));
    });
  }

  async close(): Promise<void> {
    await this.source.destroy();
  }

  private async transaction<Result>(
    access: Access,
    scope: string,
    work: (sql: Sql) => Promise<Result>,
  ): Promise<Result> {
    const [begin, commit, rollback] = this.joined ? NESTED : [BEGIN[access], 'commit', 'rollback'];
    const stall = `set local idle_in_transaction_session_timeout = ${this.stallMs}`;
    const start = [begin, ...(this.stallMs > 0 ? [stall] : []), scope].join('; ');
    const run = (then: (result: Result) => Result): Promise<Result> =>
      this.connected((connection) =>
        bracket(connection, start, commit, rollback, () => work(new Sql(connection)).then(then)),
      );
    if (access === 'write' || this.joined) return run((result) => result);
    // What was read stands whatever becomes of the commit, so nobody waits for that round trip.
    return new Promise((resolve, reject) => {
      run((result) => {
        resolve(result);
        return result;
      }).catch(reject);
    });
  }

  private async connected<Result>(
    work: (connection: Connection) => Promise<Result>,
  ): Promise<Result> {
    const use = async (): Promise<Result> => {
      if (this.joined) return work(this.joined);
      const runner = this.source.createQueryRunner();
      try {
        return await work(await Connection.of(runner));
      } finally {
        await runner.release();
      }
    };
    const inTurn = (): Promise<Result> => this.turnstile?.pass(this.lane, use) ?? use();
    return this.lane === 'request' ? this.foreground.during(inTurn) : inTurn();
  }
}

async function bracket<Result>(
  connection: Connection,
  begin: string,
  commit: string,
  rollback: string,
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    await connection.query(begin);
    const result = await work();
    await connection.query(commit);
    return result;
  } catch (error) {
    // A connection that cannot roll back is lost, and its transaction with it.
    await connection.query(rollback).catch(() => undefined);
    throw error;
  }
}
