import type { Key, Sql, Vault } from '#log';

/** What a transaction on one profile has to work with. No query names the profile: none can. */
export interface Tables {
  readonly sql: Sql;
  readonly vault: Vault;
  readonly key: Key;
}

/** Selects a vault row as `ciphertext`. A subquery, so that the planner cannot choose a scan. */
export function sealed(id: string): string {
  return `(select ciphertext from vault where vault.id = ${id}) as ciphertext`;
}

export interface PageRequest {
  readonly limit: number;
  readonly cursor?: string | undefined;
}

/** Makes a page of up to `limit + 1` rows: the extra one only shows that there is more. */
export function toPage<Row, Item>(
  rows: readonly Row[],
  { limit }: PageRequest,
  cursorOf: (row: Row) => number,
  itemOf: (row: Row) => Item,
): { items: Item[]; nextCursor: string | null } {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    items: rows.slice(0, limit).map(itemOf),
    nextCursor: last === undefined ? null : String(cursorOf(last)),
  };
}
