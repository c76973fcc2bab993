import { z } from 'zod';
import { type LifecycleSettings, MemoryId } from '#contracts';
import { DAY_MS, fadeRuleOf, weakBefore } from '#domain';
import { BigNumber } from '#log';
import type { ProfileTransaction, ProfileView } from '../profile-view.js';
import { projectStandings } from '../projections/standings.js';
import { LIVE } from '../tables/memory-conditions.js';

const RANKED_AT_ONCE: number = 500;
const UNRANKED: string = 'type is null and quarantine is null';

/** `now` is what stands for the present. Grace goes by the `clock`, since it is about this store. */
export interface Times {
  readonly now: number;
  readonly clock: number;
}

export interface Due {
  readonly expired: readonly MemoryId[];
  readonly weak: readonly MemoryId[];
  readonly overBudget: readonly MemoryId[];
}

/** What settings make of a profile's active memories. A run and a dry run ask the same questions. */
export class Upkeep {
  constructor(
    private readonly view: ProfileView,
    private readonly settings: LifecycleSettings,
  ) {}

  /** Up to `limit` of each. What is over the budget waits until the others are all listed. */
  async due({ now, clock }: Times, limit: number | null): Promise<Due> {
    const rule = fadeRuleOf(this.settings);
    const expired = await this.ids('expires_at <= $2 order by expires_at, version', limit, [now]);
    const weak = await this.ids(
      'fades = any($2) and renewed_at < $3 and recorded_at <= $4 order by renewed_at, version',
      limit,
      [rule.kinds, weakBefore(rule, now), clock - rule.graceMs],
    );
    const { budget } = this.settings;
    if (budget === null || expired.length === limit || weak.length === limit)
      return { expired, weak, overBudget: [] };
    const going = [...expired, ...weak];
    const excess = Math.min((await this.count()) - going.length - budget, limit ?? Infinity);
    const overBudget =
      excess > 0
        ? await this.ids(
            'keep_rank is not null and id not in (select unnest($2::uuid[])) order by keep_rank, version',
            excess,
            [going],
          )
        : [];
    return { expired, weak, overBudget };
  }

  /** When something next falls due, or a little before. Null if nothing ever will. */
  async nextDueAt(now: number): Promise<number | null> {
    if (Object.values(await this.due({ now, clock: now }, 1)).flat().length > 0) return now;
    const rule = fadeRuleOf(this.settings);
    const { at } = await this.view.sql.one(
      z.object({ at: BigNumber.nullable() }),
      `select least(
         (select min(expires_at) from memories where ${LIVE} and expires_at is not null),
         (select min(recorded_at) + $3 from memories where ${LIVE} and fades = any($1) and renewed_at < $2),
         (select min((select min(renewed_at) from memories where ${LIVE} and fades = kind and renewed_at >= $2)) / ${DAY_MS} * ${DAY_MS} + $4
          from unnest($1::text[]) as kind)) as at`,
      [rule.kinds, weakBefore(rule, now), rule.graceMs, rule.lifeMs],
    );
    return at;
  }

  /** With those whose time has run out unrecorded. */
  async count(): Promise<number> {
    const { count } = await this.view.sql.one(
      z.object({ count: z.number() }),
      `select count(*)::integer from memories where ${LIVE}`,
    );
    return count;
  }

  private async ids(
    condition: string,
    limit: number | null,
    values: unknown[],
  ): Promise<MemoryId[]> {
    const rows = await this.view.sql.rows(
      z.object({ id: MemoryId }),
      `select id from memories where ${LIVE} and ${condition} limit $1`,
      [limit, ...values],
    );
    return rows.map(({ id }) => id);
  }
}

/** Memories that an earlier release projected, which lack the columns that `Upkeep` goes by. */
export async function unrankedIn({ sql }: ProfileView): Promise<MemoryId[]> {
  const rows = await sql.rows(
    z.object({ id: MemoryId }),
    `select id from memories where ${UNRANKED} order by version limit ${RANKED_AT_ONCE}`,
  );
  return rows.map(({ id }) => id);
}

/** Gives some of those what a replay would. It changes no answer, and so is no event. */
export async function rankUnranked(transaction: ProfileTransaction): Promise<void> {
  await projectStandings(transaction, await unrankedIn(transaction), transaction.version);
}

/** What a limit on retention would erase, leaving out what only borrowed words from it. */
export async function olderThan(
  { sql }: ProfileView,
  time: number,
): Promise<{ erasedMessages: number; erasedMemories: number }> {
  return sql.one(
    z.object({ erasedMessages: z.number(), erasedMemories: z.number() }),
    `with old as (select id from messages where least(said_at, recorded_at) < $1)
     select (select count(*)::integer from old) as "erasedMessages", (select count(*)::integer from (
       select from assertions left join old on old.id = message_id group by memory_id having bool_and(old.id is not null)) lost) as "erasedMemories"`,
    [time],
  );
}
