import type { estypes } from '@elastic/elasticsearch';
import { rarityOf, saturatedCount, type TermStatistics, type WeightedTerm } from '#domain';
import { MENTION_SCORE, MENTIONS } from '../graph.js';
import type { DocumentSource } from '../port.js';
import type { Fetched, FetchedEntry } from './fetched.js';
import type { Query } from './filters.js';
import type { Search } from './profile-reader.js';
import { tokenOf } from './tokens.js';
import { cosineOf, bytesOf, vectorFieldOf } from './vectors.js';

/** How many text candidates the server proposes for each place in a list. */
const CANDIDATES = { bySum: 2, byRarest: 0.5, mentions: 3 };
const NEWER_FIRST: estypes.Sort = ['_score', { saidAt: 'desc' }, { position: 'desc' }, 'tiebreak'];

/** The searches that propose a channel's documents, and how each of those is then scored. */
export interface ChannelPlan {
  readonly searches: readonly Search[];
  readonly depth: number;
  score(entry: FetchedEntry, serverScore: number, statistics: TermStatistics): number;
}

export class Channels {
  readonly #source: DocumentSource;
  readonly #fetched: Fetched;
  readonly #depth: number;

  constructor(source: DocumentSource, fetched: Fetched, depth: number) {
    this.#source = source;
    this.#fetched = fetched;
    this.#depth = depth;
  }

  /**
   * The server's BM25 only proposes. It measures a term against the size of the whole shard, which
   * flattens rarity, so a second search proposes the documents that have the rarest terms.
   */
  text(terms: readonly WeightedTerm[], filters: readonly Query[]): ChannelPlan {
    const bySum = { bool: { should: this.#matching('words', terms) } };
    const byRarest = { dis_max: { queries: this.#matching('terms', terms), tie_breaker: 0.01 } };
    return {
      depth: this.#depth,
      searches: [
        ...(terms.length > 0 ? [this.#best(bySum, filters, CANDIDATES.bySum)] : []),
        ...(terms.length > 1 ? [this.#best(byRarest, filters, CANDIDATES.byRarest)] : []),
      ],
      score: (entry, _, { documents, averageLength, frequencies }) =>
        terms.reduce((sum, { term, weight }) => {
          const count = this.#fetched.occurrence(entry, term)?.count;
          if (count === undefined) return sum;
          const worth = weight * rarityOf(frequencies.get(term) ?? 0, documents);
          return sum + worth * saturatedCount(count, entry.features.length, averageLength);
        }, 0),
    };
  }

  key(keys: readonly WeightedTerm[], filters: readonly Query[]): ChannelPlan {
    const queries = keys.map(({ term, weight }): Query => ({
      constant_score: { filter: { term: { terms: this.#token(term) } }, boost: weight },
    }));
    return {
      depth: this.#depth,
      searches: keys.length > 0 ? [this.#best({ dis_max: { queries } }, filters, 1)] : [],
      score: (entry) =>
        Math.max(
          0,
          ...keys.map(({ term, weight }) => (this.#fetched.occurrence(entry, term) ? weight : 0)),
        ),
    };
  }

  vector(vector: Float32Array | null, filters: readonly Query[]): ChannelPlan {
    const bytes = vector && bytesOf(vector);
    const nearest = vector &&
      bytes !== null && { field: vectorFieldOf(this.#source.model, vector), bytes };
    return {
      depth: this.#depth,
      searches: nearest
        ? [{ nearest, filters, size: this.#depth, sort: NEWER_FIRST, source: this.#fetched.source }]
        : [],
      score: (_, serverScore) => cosineOf(serverScore),
    };
  }

  /** Those of the given days, months or years that are nearest to the query. */
  time(
    dates: readonly string[],
    vector: Float32Array | null,
    filters: readonly Query[],
  ): ChannelPlan {
    const isDated = { terms: { terms: dates.map((date) => this.#token(date)) } };
    return this.vector(dates.length > 0 ? vector : null, [...filters, isDated]);
  }

  /** The documents that name an entity, those with the most of the query first. */
  mentions(entity: string, terms: readonly WeightedTerm[], filters: readonly Query[]): ChannelPlan {
    const naming = [...filters, { term: { terms: this.#token(entity) } }];
    const text = this.text(terms, naming);
    const should = [
      ...this.#matching('words', terms),
      { constant_score: { filter: { match_all: {} }, boost: 0 } },
    ];
    return {
      depth: MENTIONS,
      searches: [
        { ...this.#best({ bool: { should } }, naming, 1), size: MENTIONS * CANDIDATES.mentions },
      ],
      score: (...scored) => MENTION_SCORE + text.score(...scored),
    };
  }

  #matching(field: string, terms: readonly WeightedTerm[]): Query[] {
    return terms.map(({ term, weight }) => ({
      term: { [field]: { value: this.#token(term), boost: weight } },
    }));
  }

  #best(scoredBy: Query, filters: readonly Query[], share: number): Search {
    const size = Math.ceil(this.#depth * share);
    return { scoredBy, filters, size, sort: NEWER_FIRST, source: this.#fetched.source };
  }

  #token(term: string): string {
    return tokenOf(this.#source.profileId, term);
  }
}
