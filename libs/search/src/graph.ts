import { type Link, type Listed, rarityOf, type SearchRequest } from '#domain';
import type { Entry } from './holdings.js';
import type { Scored } from './leaders.js';

/** Of each list, this many leaders are gone on from. */
const STARTS = 3;
const ENTITIES_A_HOP = 8;
/** For each entity, this many of the documents that name it: those with the most of the query. */
export const MENTIONS: number = 8;
/** Every mention scores, with or without a word of the query. */
export const MENTION_SCORE: number = 1e-6;

/** What an index has found of one entity. */
export interface Mentions<Held extends Entry> {
  readonly frequency: number;
  readonly best: readonly Scored<Held>[];
}

/** A walk from a search's best hits over the entities that they name. The index does each look-up. */
export class GraphWalk<Held extends Entry> {
  readonly links: Link[] = [];
  readonly reached = new Map<Held, number>();
  readonly #followed: Set<string>;
  readonly #documents: number;
  #hopsLeft: number;
  /** The next entities, each with the hits that name it. */
  #next = new Map<string, Held[]>();

  constructor(
    lists: readonly (readonly Scored<Held>[])[],
    request: SearchRequest,
    documents: number,
  ) {
    this.#followed = new Set([...request.terms.map(({ term }) => term), ...request.hubs]);
    this.#documents = documents;
    this.#hopsLeft = request.hops;
    this.#goOnFrom(lists);
  }

  /** The entities to look up for the next hop. None when the walk is over. */
  get entities(): string[] {
    return [...this.#next.keys()];
  }

  /** Most specific first. */
  get listed(): Listed[] {
    return [...this.reached]
      .map(([{ features }, score]) => ({ id: features.id, score }))
      .sort((a, b) => b.score - a.score);
  }

  hop(mentionsOf: (entity: string) => Mentions<Held>): void {
    const lists = [...this.#next].map(([entity, from]) => {
      const { frequency, best } = mentionsOf(entity);
      const others = best.filter(({ entry }) => from.some((start) => start !== entry));
      // The least that can link anything is two documents.
      const specificity = Math.min(
        1,
        rarityOf(frequency, this.#documents) / rarityOf(2, this.#documents),
      );
      for (const { entry } of others) {
        this.reached.set(entry, Math.max(specificity, this.reached.get(entry) ?? 0));
      }
      const ids = (entries: readonly Held[]): Link['to'] =>
        entries.map(({ features }) => features.id);
      this.links.push({ from: ids(from), to: ids(best.map(({ entry }) => entry)), specificity });
      return others;
    });
    this.#goOnFrom(lists);
  }

  #goOnFrom(lists: readonly (readonly Scored<Held>[])[]): void {
    this.#next = new Map();
    if (this.#hopsLeft-- <= 0) return;
    const starts = Array.from({ length: STARTS }, (_, rank) =>
      lists.flatMap((list) => list[rank]?.entry ?? []),
    );
    for (const start of new Set(starts.flat())) {
      for (const entity of start.features.entities) {
        const from = this.#next.get(entity);
        if (from) from.push(start);
        else if (!this.#followed.has(entity) && this.#next.size < ENTITIES_A_HOP) {
          this.#next.set(entity, [start]);
          this.#followed.add(entity);
        }
      }
    }
  }
}
