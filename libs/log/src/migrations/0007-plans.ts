import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Those with several indexes that start with the profile. */
const TABLES: string[] = [
  'sessions',
  'messages',
  'assertions',
  'memories',
  'documents',
  'ingestions',
  'work',
];

/**
 * A planner that takes a profile for small reads all of it, by any index, to find one row. So it is
 * told that one profile may be the whole table, and the subquery hides which profile is asking. One
 * plan then serves every profile, and may be kept.
 */
export class Plans implements MigrationInterface {
  readonly name = 'Plans1798156800007';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`lock table ${TABLES.join(', ')}`);
    for (const table of TABLES) {
      await runner.query(`
        alter policy own_stream on ${table} using (profile_id = (select current_stream()));
        alter table ${table} alter profile_id set (n_distinct = 1);
        -- From a small sample, since the tables are locked. A table that is empty is better left unknown.
        set local default_statistics_target = 10;
        do $$ begin if exists (select from ${table}) then analyze ${table} (profile_id); end if; end $$;
        reset default_statistics_target`);
    }
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const table of TABLES) {
      await runner.query(`
        alter policy own_stream on ${table} using (profile_id = current_stream());
        alter table ${table} alter profile_id reset (n_distinct)`);
    }
  }
}
