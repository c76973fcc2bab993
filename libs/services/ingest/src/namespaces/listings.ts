import { type IdPageQuery, NamespaceSummary, type Page, ProfileSummary } from '#contracts';
import { type Database, type Log, type Namespace, NoSuchNamespaceError } from '#log';
import { ACTIVE } from '#store';

const NAMESPACES: string = `select id, name, json_build_object(
  'profiles', (select count(*) from profiles where namespace_id = namespaces.id)) as counts from namespaces`;
/** By id, so that a cursor outlives the erasure of what it names. */
const PAGE: string = '($1::uuid is null or id > $1) order by id limit $2';

export async function listNamespaces(
  database: Database,
  { cursor, limit }: IdPageQuery,
): Promise<Page<NamespaceSummary>> {
  const rows = await database.shared((sql) =>
    sql.rows(NamespaceSummary, `${NAMESPACES} where ${PAGE}`, [cursor, limit + 1]),
  );
  return pageFrom(rows, limit);
}

export async function describeNamespace(
  database: Database,
  { id }: Namespace,
): Promise<NamespaceSummary> {
  const summary = await database.shared((sql) =>
    sql.first(NamespaceSummary, `${NAMESPACES} where id = $1`, [id]),
  );
  if (!summary) throw new NoSuchNamespaceError(`Namespace ${id} has been erased.`);
  return summary;
}

export async function listProfiles(
  { database, directory }: Log,
  { id }: Namespace,
  { cursor, limit }: IdPageQuery,
): Promise<Page<ProfileSummary>> {
  const rows = await database.shared((sql) =>
    sql.rows(
      ProfileSummary,
      `select id, (
         select json_build_object('sessions', count(*), 'messages', coalesce(sum(length - erased), 0),
           'memories', (select count(*) from memories where profile_id = profiles.id), 'events', profiles.version,
           'active', (select count(*) from memories where profile_id = profiles.id and ${ACTIVE}))
         from sessions where profile_id = profiles.id) as counts
       from profiles where namespace_id = $3 and ${PAGE}`,
      [cursor, limit + 1, id],
    ),
  );
  const names = await directory.namesOf(rows.map((row) => row.id));
  return pageFrom(
    rows.map((row) => ({ ...row, name: names.get(row.id) ?? null })),
    limit,
  );
}

function pageFrom<Item extends { id: string }>(rows: Item[], limit: number): Page<Item> {
  const items = rows.slice(0, limit);
  return { items, nextCursor: rows.length > limit ? (items.at(-1)?.id ?? null) : null };
}
