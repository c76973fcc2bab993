import type { estypes } from '@elastic/elasticsearch';
import { z } from 'zod';
import type { ProfileId } from '#contracts';
import { type Mark, SearchError } from '../port.js';
import type { Connection } from './connection.js';
import { refusalOf } from './failure.js';
import { IS_DOCUMENT, ofKind, type Query } from './filters.js';

const PAGE = 2000;
/** The server's limit on the hits of one search. */
const MAX_SIZE = 10_000;

/** kNN cuts among equals by their place on disk, so it takes more and leaves the cut to the sort. */
const NEAREST_FACTOR = 10;

const StoredMark = z.object({ epoch: z.number(), version: z.number() });

/** A search, less the profile, which only a reader can add. */
export interface Search extends Pick<
  estypes.SearchSearchRequestBody,
  'sort' | 'search_after' | 'aggs'
> {
  readonly filters: readonly Query[];
  readonly size: number;
  readonly source: readonly string[];
  readonly scoredBy?: Query;
  readonly nearest?: { readonly field: string; readonly bytes: number[] };
}

export type Reply = estypes.MsearchMultiSearchItem;
export type ReplyHit = estypes.SearchHit;

export const MARK_SEARCH: Search = {
  filters: [ofKind('mark')],
  size: 1,
  source: ['epoch', 'version'],
};

export function markIn(reply: Reply | undefined): Mark | null {
  const hit = reply?.hits.hits[0];
  return hit ? StoredMark.parse(hit._source) : null;
}

/** The only way to read documents. It routes and filters every search by its one profile. */
export class ProfileReader {
  readonly profileId: ProfileId;
  readonly #connection: Connection;
  readonly #index: string;
  readonly #deadline: number | null;

  /** All of its requests together must end by `deadline`, on the clock of `performance.now`. */
  constructor(
    connection: Connection,
    index: string,
    profileId: ProfileId,
    deadline: number | null = null,
  ) {
    this.#connection = connection;
    this.#index = index;
    this.profileId = profileId;
    this.#deadline = deadline;
  }

  /** In one round trip. A reply that is only partial is an error. */
  async search(searches: readonly Search[]): Promise<Reply[]> {
    // The preference keeps a profile on one copy of its shard, so that its searches agree.
    const header = { routing: this.profileId, preference: this.profileId };
    const request = {
      index: this.#index,
      searches: searches.flatMap((search) => [header, this.#bodyOf(search)]),
    };
    const { responses } = await this.#connection.send(
      (client, options) => client.msearch(request, options),
      this.#deadline === null ? undefined : Math.max(0, this.#deadline - performance.now()),
    );
    if (responses.length !== searches.length)
      throw new SearchError('Elasticsearch left a search unanswered.');
    return responses.map(wholeReply);
  }

  /** As far as a search can see, which a write that has not been refreshed is not. */
  async mark(): Promise<Mark | null> {
    return markIn((await this.search([MARK_SEARCH]))[0]);
  }

  async *scan(filters: readonly Query[], source: readonly string[]): AsyncGenerator<ReplyHit[]> {
    const search = { filters: [IS_DOCUMENT, ...filters], source, size: PAGE, sort: ['id'] };
    for (let after: estypes.SortResults | undefined; ;) {
      const [reply] = await this.search([{ ...search, ...(after && { search_after: after }) }]);
      const hits = reply?.hits.hits ?? [];
      yield hits;
      if (hits.length < PAGE) return;
      after = hits.at(-1)?.sort;
    }
  }

  /** The id and the last change of each document that passes the filters. */
  async inventory(filters: readonly Query[]): Promise<Map<string, Mark>> {
    const marks = new Map<string, Mark>();
    for await (const hits of this.scan(filters, ['epoch', 'version'])) {
      for (const { sort, _source } of hits)
        marks.set(z.string().parse(sort?.[0]), StoredMark.parse(_source));
    }
    return marks;
  }

  #bodyOf({
    filters,
    source,
    scoredBy,
    nearest,
    ...rest
  }: Search): estypes.SearchSearchRequestBody {
    const filter = [{ term: { profile: this.profileId } }, ...filters];
    const size = Math.min(rest.size, MAX_SIZE);
    const body = { ...rest, size, _source: [...source], track_total_hits: false };
    if (!nearest) return { ...body, query: { bool: { filter, must: scoredBy ?? [] } } };
    const k = Math.min(size * NEAREST_FACTOR, MAX_SIZE);
    const field = `vectors.${nearest.field}`;
    return {
      ...body,
      knn: { field, query_vector: nearest.bytes, k, num_candidates: k, filter },
    };
  }
}

export function wholeReply(reply: estypes.MsearchResponseItem): Reply {
  if ('error' in reply) throw refusalOf(reply.error.root_cause?.[0] ?? reply.error);
  if (reply.timed_out) throw new SearchError('Elasticsearch ran out of time for a search.');
  const { successful, total, failures } = reply._shards;
  if (successful < total)
    throw refusalOf(failures?.[0]?.reason ?? { type: 'a shard did not answer' });
  return reply;
}
