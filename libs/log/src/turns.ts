import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Database } from './database/database.js';

/**
 * Lets replicas take turns at a job. A turn runs out, so that one that dies or stalls holds up the
 * others no longer than that: the job must stay correct, if wasteful, when two overlap.
 */
export class Turns {
  constructor(
    private readonly database: Database,
    private readonly seconds: number,
  ) {}

  /** Null, with `job` not run, while it is another's turn. */
  async take<Result>(name: string, job: () => Promise<Result>): Promise<Result | null> {
    const holder = randomUUID();
    const taken = await this.database.shared((sql) =>
      sql.first(
        z.object({}),
        `insert into turns as turn values ($1, $2, now() + make_interval(secs => $3))
         on conflict (name) do update set holder = excluded.holder, held_until = excluded.held_until
         where turn.holder is null or turn.held_until < now() returning name`,
        [name, holder, this.seconds],
      ),
    );
    if (!taken) return null;
    try {
      return await job();
    } finally {
      await this.database.shared((sql) =>
        sql.run('update turns set holder = null where name = $1 and holder = $2', [name, holder]),
      );
    }
  }
}
