import { z } from 'zod';
import type { DocumentId, MessageId, SessionId } from '#contracts';
import { newerFirst, type Occurrence, type WeightedTerm } from '#domain';
import type { Holdings } from '../holdings.js';
import type { DocumentSource } from '../port.js';
import { Card } from './card.js';
import type { Query } from './filters.js';
import { LINK, linksTo } from './links.js';
import type { ProfileReader, ReplyHit } from './profile-reader.js';
import { occurrenceIn, type PackedOccurrences, partsHolding, tokenOf } from './tokens.js';
import { vectorFieldOf } from './vectors.js';

const Source = z.object({
  card: z.string(),
  occurrences: z.record(z.string(), z.string()).default({}),
});

export interface FetchedEntry extends Card {
  readonly occurrences: PackedOccurrences;
}

/** The part of a profile that one search has read. It notes each link that it cannot yet follow. */
export class Fetched implements Holdings<FetchedEntry> {
  /** The stored fields that an entry is made from. */
  readonly source: readonly string[];
  readonly #model: string;
  readonly #tokens: ReadonlyMap<string, string>;
  readonly #entries = new Map<string | undefined, FetchedEntry>();
  readonly #followed = new Map<string, FetchedEntry[]>();
  readonly #wanted = new Set<string>();
  readonly #fields = new Map<number, string>();

  constructor({ profileId, model }: DocumentSource, terms: readonly WeightedTerm[]) {
    this.#model = model;
    this.#tokens = new Map(terms.map(({ term }) => [term, tokenOf(profileId, term)]));
    const parts = partsHolding([...this.#tokens.values()]);
    this.source = ['card', ...parts.map((part) => `occurrences.${part}`)];
  }

  /** A document that several lists have is one entry. */
  take({ _id: id, _source: source }: ReplyHit): FetchedEntry {
    const known = this.#entries.get(id);
    if (known) return known;
    const { card, occurrences } = Source.parse(source);
    const entry = { ...Card.parse(JSON.parse(card)), occurrences };
    this.#entries.set(id, entry);
    return entry;
  }

  /** Reads whatever the noted links lead to. False if there were none. */
  async followLinks(reader: ProfileReader, filters: readonly Query[]): Promise<boolean> {
    const found = new Map([...this.#wanted].map((link): [string, FetchedEntry[]] => [link, []]));
    if (found.size === 0) return false;
    this.#wanted.clear();
    const linked = { terms: { links: [...found.keys()] } };
    for await (const hits of reader.scan([...filters, linked], this.source)) {
      for (const entry of hits.map((hit) => this.take(hit))) {
        for (const link of linksTo(entry)) found.get(link)?.push(entry);
      }
    }
    for (const [link, entries] of found) {
      this.#followed.set(
        link,
        entries.sort((a, b) => newerFirst(b.features, a.features)),
      );
    }
    return true;
  }

  find(id: DocumentId): FetchedEntry | undefined {
    return this.#follow(LINK.id(id))[0];
  }

  messagesAt(sessionId: SessionId, position: number): FetchedEntry[] {
    return this.#follow(LINK.turn(sessionId, position));
  }

  memoriesCiting(id: MessageId): FetchedEntry[] {
    return this.#follow(LINK.citing(id));
  }

  memoriesOn(topic: string): FetchedEntry[] {
    return this.#follow(LINK.topic(topic));
  }

  occurrence({ occurrences }: FetchedEntry, term: string): Occurrence | null {
    const token = this.#tokens.get(term);
    return token === undefined ? null : occurrenceIn(occurrences, token);
  }

  isComparable({ vectorFields }: FetchedEntry, query: Float32Array): boolean {
    const field = this.#fields.get(query.length) ?? vectorFieldOf(this.#model, query);
    this.#fields.set(query.length, field);
    return vectorFields.includes(field);
  }

  #follow(link: string): FetchedEntry[] {
    const entries = this.#followed.get(link);
    if (!entries) this.#wanted.add(link);
    return entries ?? [];
  }
}
