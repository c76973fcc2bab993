import type { MemoryStatus } from '#contracts';
import type { Criteria, Tags } from '../tags.js';
import type { PageRequest } from './table.js';

/** Nothing has taken its place. */
const CURRENT: string = 'quarantine is null and valid_to is null and yielded_to is null';
/** Active, unless its time has run out since the last consolidation. The indexes spell it so too. */
export const LIVE: string = `${CURRENT} and shelf is null`;

export const ACTIVE: string = `${LIVE} and (expires_at is null or expires_at > extract(epoch from now()) * 1000)`;

/** A conflict stands while the more trusted of its two memories does. */
export const CONFLICTS: string = `rivals || case
  when valid_to is null then array(
    select id from memories lesser
    where lesser.superseded_by = memories.id and lesser.reason = 'outranked' order by version)
  when reason = 'outranked' then array(
    select id from memories greater where greater.id = memories.superseded_by and greater.valid_to is null)
  else '{}' end`;

export interface MemoryListing extends PageRequest, Criteria {
  readonly status: MemoryStatus | 'all';
  readonly asOf: number | null;
  readonly conflicting?: boolean | undefined;
  readonly now: number;
}

/** What a row of `memories` must meet to be in the listing. `bind` gives a value's placeholder. */
export function conditionsOf(
  listing: MemoryListing,
  tags: Tags,
  bind: (value: unknown) => string,
): string[] {
  return [
    hasStatus(listing.status, () => bind(listing.now)),
    ...tags.groupsFor(listing).map((group) => `tags && ${bind(group)}::uuid[]`),
    ...(listing.asOf === null ? [] : [heldAt(bind(listing.asOf))]),
    ...(listing.conflicting === undefined
      ? []
      : [`(cardinality(${CONFLICTS}) > 0) = ${bind(listing.conflicting)}`]),
  ];
}

function hasStatus(status: MemoryStatus | 'all', now: () => string): string {
  switch (status) {
    case 'all':
      return 'true';
    case 'active':
      return `${LIVE} and (expires_at is null or expires_at > ${now()})`;
    case 'expired':
      return `${CURRENT} and shelf is distinct from 'forgotten' and (shelf in ('expired', 'unfounded') or expires_at <= ${now()})`;
    case 'archived':
      return `${CURRENT} and shelf = 'archived' and (expires_at is null or expires_at > ${now()})`;
    case 'forgotten':
      return "shelf = 'forgotten'";
    case 'superseded':
      return "(valid_to is not null or yielded_to is not null) and shelf is distinct from 'forgotten'";
    case 'quarantined':
      return 'quarantine is not null';
  }
}

function heldAt(time: string): string {
  return `quarantine is null and coalesce(shelf not in ('forgotten', 'unfounded'), true) and valid_from <= ${time}
    and coalesce(least(valid_to, expires_at, (standing#>>'{yields,at}')::bigint) > ${time}, true)`;
}
