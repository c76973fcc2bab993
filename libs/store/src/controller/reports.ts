import { z } from 'zod';
import {
  ChoiceSummary,
  CONTRADICTIONS,
  type Feedback,
  FeedbackGiven,
  type NamespaceId,
  NO_CONTRADICTION,
} from '#contracts';
import type { Database } from '#log';

const Sum = z.number();

const Totals = z.object({
  recalls: Sum,
  results: Sum,
  tokens: Sum,
  retrieved: Sum,
  used: Sum,
  memories: Sum,
  contradicted: Sum,
  episodeTokens: Sum,
  attempts: Sum,
  recovered: Sum,
  success: Sum,
  partial: Sum,
  failure: Sum,
});
export type Totals = z.infer<typeof Totals>;

const OWN: string = '(select id from profiles where namespace_id = $1)';

const sum = (value: string): string => `coalesce(sum((${value})::numeric), 0)::float8`;
const count = (condition: string): string => `count(*) filter (where ${condition})::float8`;
const endedIn = (outcome: string): string =>
  `data->'ended' <> 'null' and data->>'outcome' = '${outcome}'`;
const AFTER_FAILURE: string = "data#>'{ended,followsFailure}' = 'true'";

/** Sums over a namespace's profiles, of kinds and numbers alone. */
export class Reports {
  constructor(
    private readonly database: Database,
    private readonly namespaceId: NamespaceId,
    private readonly since: number,
  ) {}

  async totals(): Promise<Totals> {
    return this.database.shared((sql) =>
      sql.one(
        Totals,
        `select * from (
           select count(*)::float8 as recalls, ${sum("jsonb_array_length(data->'results')")} as results,
             ${sum("data->>'tokens'")} as tokens
           from usage where profile_id in ${OWN} and kind = 'recall' and recorded_at >= $2) recalls, (
           select ${count("type = 'memory.created'")} as memories, ${count("type = any($4) and coalesce(data->>'reason', '') <> all($5)")} as contradicted
           from events where stream_id in ${OWN} and recorded_at >= $2) memories, (
           select ${sum("data#>>'{counted,retrieved}'")} as retrieved, ${sum("data#>>'{counted,used}'")} as used,
             ${count(endedIn('success'))} as success, ${count(endedIn('partial'))} as partial,
             ${count(endedIn('failure'))} as failure, ${sum("data#>>'{ended,tokens}'")} as "episodeTokens",
             ${count(AFTER_FAILURE)} as attempts, ${count(`${AFTER_FAILURE} and ${endedIn('success')}`)} as recovered
           from feedback where namespace_id = $1 and recorded_at >= $3) reports`,
        [this.namespaceId, new Date(this.since), this.since, CONTRADICTIONS, NO_CONTRADICTION],
      ),
    );
  }

  async choices(): Promise<ChoiceSummary[]> {
    const differs = `not acted and case when point = 'recall' and proposed->>'action' not in ('plan', 'retry')
      then (proposed->>'k')::integer <> k else proposed->>'action' <> 'usual' end`;
    return this.database.shared((sql) =>
      sql.rows(
        ChoiceSummary,
        `select point, proposed->>'action' as action, acted, count(*)::float8 as decisions,
           ${count(differs)} as changed, ${sum('k')} as results, ${sum('tokens')} as tokens,
           ${sum("proposed->>'k'")} as "proposedResults", ${sum("proposed->>'tokens'")} as "proposedTokens"
         from usage, jsonb_to_recordset(data->'decisions')
           as decision (point text, proposed jsonb, acted boolean, k integer, tokens integer)
         where profile_id in ${OWN} and recorded_at >= $2 and proposed <> 'null'
         group by 1, 2, 3 order by point, acted, decisions desc, action`,
        [this.namespaceId, new Date(this.since)],
      ),
    );
  }

  /** The latest reports that ended an episode. */
  async episodes(limit: number): Promise<Feedback[]> {
    const rows = await this.database.shared((sql) =>
      sql.rows(
        FeedbackGiven.pick({ data: true }),
        `select data from feedback where namespace_id = $1 and recorded_at >= $2 and data->'ended' <> 'null'
         order by recorded_at desc limit $3`,
        [this.namespaceId, this.since, limit],
      ),
    );
    return rows.map(({ data }) => data);
  }
}
