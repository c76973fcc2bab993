import type { estypes } from '@elastic/elasticsearch';
import { type Scope, SHELF_TAG } from '#domain';
import type { Among } from '../port.js';

export type Query = estypes.QueryDslQueryContainer;

export const IS_DOCUMENT: Query = { terms: { kind: ['message', 'memory'] } };
const IS_UNENDED: Query = not({ exists: { field: 'validTo' } });

const IS_HIDDEN: Query = { term: { tags: SHELF_TAG.hidden } };
const IS_UNHIDDEN: Query = not(IS_HIDDEN);

export const IS_AMONG: Record<Among, readonly Query[]> = {
  current: [IS_UNENDED, IS_UNHIDDEN],
  hidden: [IS_HIDDEN],
  all: [],
};

export function ofKind(kind: 'message' | 'memory' | 'mark'): Query {
  return { term: { kind } };
}

export function range(field: string, bound: 'lt' | 'lte' | 'gte', value: number): Query {
  return { range: { [field]: { [bound]: value } } };
}

/** The domain's `isInScope`, for the server. A range is false of a field with no value. */
export function filtersFor({ tags, from, to, asOf, knownAt, now, archive }: Scope): Query[] {
  const isUnexpired = not(range('expiresAt', 'lte', asOf ?? knownAt ?? now));
  const isShelved = { term: { tags: SHELF_TAG.expired } };
  const filters = [
    ...tags.map((group): Query => ({ terms: { tags: [...group] } })),
    archive && asOf === null
      ? { bool: { should: [isUnexpired, isShelved], minimum_should_match: 1 } }
      : isUnexpired,
    archive ? IS_UNHIDDEN : not({ terms: { tags: [SHELF_TAG.hidden, SHELF_TAG.archived] } }),
  ];
  if (from !== null) filters.push(range('to', 'gte', from));
  if (to !== null) filters.push(range('from', 'lte', to));
  if (asOf !== null) filters.push(range('validFrom', 'lte', asOf));
  if (knownAt !== null) filters.push(range('recordedAt', 'lte', knownAt));
  else filters.push(asOf === null ? IS_UNENDED : not(range('validTo', 'lte', asOf)));
  return filters;
}

function not(query: Query): Query {
  return { bool: { must_not: query } };
}
