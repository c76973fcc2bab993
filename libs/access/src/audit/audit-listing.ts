import { z } from 'zod';
import { type AuditQuery, AuditRecord, type Page } from '#contracts';
import { formatInstant } from '#domain';
import { BigNumber, Control, DEFAULT_NAMESPACE, type Log, type Namespace, type Sql } from '#log';
import { subjectHash } from './entries.js';

const PRUNE_BATCH: number = 10_000;
const OUTCOME: string = `case when status is null then 'unknown' when status < 400 then 'done'
  when status in (401, 403, 429) then 'refused' else 'failed' end`;

const Row = AuditRecord.extend({ at: BigNumber });

/** A page of a namespace's trail, or with null of the deployment's own, the newest first. */
export async function listAudit(
  { database, directory }: Log,
  namespace: Namespace | null,
  query: AuditQuery,
): Promise<Page<AuditRecord>> {
  const { subject, profile, from, to, cursor, limit } = query;
  const keyed = namespace ?? (await directory.namespace(DEFAULT_NAMESPACE));
  const named =
    profile === undefined
      ? undefined
      : namespace && (await directory.profileNamed(namespace, profile));
  if (!keyed || named === null) return { items: [], nextCursor: null };

  const values: unknown[] = [];
  const given = (value: unknown): string => `$${values.push(value)}`;
  const filters = Object.entries({
    'actor =': query.actor,
    'key_id =': query.keyId,
    'subject_hash =': subject && subjectHash(keyed.key, subject),
    'action =': query.action,
    [`${OUTCOME} =`]: query.outcome,
    'profile_id =': query.profileId,
    'at >=': from && Date.parse(from),
    'at <=': to && Date.parse(to),
  }).flatMap(([test, value]) => (value === undefined ? [] : `${test} ${given(value)}`));
  if (named) filters.push(`profile_id = ${given(named.id)}`);
  if (cursor) filters.push(`(at, id) < (${cursor.split('_').map(given).join(', ')})`);
  filters.push(namespace ? 'true' : 'namespace_id is null');

  const select = (sql: Sql): Promise<z.infer<typeof Row>[]> =>
    sql.rows(
      Row,
      `select id, at, actor, key_id as "keyId", subject_hash as "subjectHash", action, method, route,
         profile_id as "profileId", target_id as "targetId", result_id as "resultId", ${OUTCOME} as outcome, status, count
       from audit where ${filters.join(' and ')} order by at desc, id desc limit ${given(limit + 1)}`,
      values,
    );
  const rows = await (namespace
    ? new Control(database, namespace).read(({ sql }) => select(sql))
    : database.shared(select));
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    items: rows.slice(0, limit).map((row) => ({ ...row, at: formatInstant(row.at) })),
    nextCursor: last ? `${last.at}_${last.id}` : null,
  };
}

/** A batch at a time, so that no request waits long behind it. True if there may be more. */
export async function pruneAudit({ database }: Log, before: number): Promise<boolean> {
  const { count } = await database.inBackground().shared((sql) =>
    sql.one(
      z.object({ count: z.number() }),
      `with dropped as (
         delete from audit where id in (select id from audit where at < $1 limit $2 for update skip locked) returning id)
       select count(*)::integer from dropped`,
      [before, PRUNE_BATCH],
    ),
  );
  return count === PRUNE_BATCH;
}
