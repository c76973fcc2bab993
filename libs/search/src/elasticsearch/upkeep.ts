import type { estypes } from '@elastic/elasticsearch';
import { z } from 'zod';
import { ANALYSIS_VERSION } from '#domain';
import type { Settings } from '#settings';
import type { AddProfile, DocumentSource, IndexCondition, IndexUpkeep } from '../port.js';
import type { Catalogue, Generation } from './catalogue.js';
import type { Connection } from './connection.js';
import { IndexGoneError } from './failure.js';
import { wholeReply } from './profile-reader.js';
import type { Publisher } from './publisher.js';
import { repair } from './repair.js';

/** A build beats once a lease, and is dead when it has missed this many. */
const MISSED_BEATS = 4;
const SWAP_TRIES = 5;
const HEARTBEAT = { id: 'heartbeat', routing: 'heartbeat' };
const Heartbeat = z.object({ _source: z.object({ beatAt: z.number() }) });

const Meta = z.object({ analysis: z.number().default(1) });

export class ElasticsearchUpkeep implements IndexUpkeep {
  readonly #connection: Connection;
  readonly #catalogue: Catalogue;
  readonly #publisher: Publisher;
  readonly #beatMs: number;

  constructor(
    connection: Connection,
    catalogue: Catalogue,
    publisher: Publisher,
    settings: Settings,
  ) {
    this.#connection = connection;
    this.#catalogue = catalogue;
    this.#publisher = publisher;
    this.#beatMs = settings.ANNALS_LEASE_SECONDS * 1000;
  }

  async tidy(): Promise<IndexCondition> {
    const { live, building, abandoned } = await this.#catalogue.list();
    for (const generation of abandoned) await this.#catalogue.drop(generation);
    let isBuilding = false;
    for (const generation of building) {
      if (await this.#isBeating(generation)) isBuilding = true;
      else await this.#catalogue.giveUp(generation);
    }
    return { isBuilding, wantsRebuild: await this.#isOutgrown(live) };
  }

  async repair(source: DocumentSource): Promise<number> {
    return repair(this.#publisher, (await this.#catalogue.list()).live, source);
  }

  /**
   * From the moment that the new index exists, every publisher writes to it too, and `fill` reads
   * all that was committed before. So it is whole when it goes live, with nothing left to do.
   */
  async rebuild(fill: (add: AddProfile) => Promise<void>): Promise<void> {
    const built = await this.#catalogue.startBuilding();
    // A missed beat needs no handling: at worst the index is dropped, and the build fails.
    const heartbeat = setInterval(
      () => void this.#beat(built).catch(() => undefined),
      this.#beatMs,
    );
    try {
      await fill((source) => this.#publisher.catchUp(built, source));
      await this.#goLive(built);
    } catch (error) {
      // If this fails too, `tidy` will find that the heartbeat has stopped.
      await this.#catalogue.giveUp(built).catch(() => undefined);
      throw error;
    } finally {
      clearInterval(heartbeat);
    }
  }

  /** Another rebuild may swap first. Then this one replaces that. */
  async #goLive(built: Generation): Promise<void> {
    for (let tries = 1; ; tries++) {
      const { live } = await this.#catalogue.list();
      if (live.name === built.name) return;
      try {
        await this.#catalogue.swap(live, built);
        return;
      } catch (error) {
        if (!(error instanceof IndexGoneError) || tries === SWAP_TRIES) throw error;
      }
    }
  }

  async #beat({ alias }: Generation): Promise<void> {
    const document = { kind: 'heartbeat', beatAt: Date.now() };
    await this.#connection.send((client, options) =>
      client.index({ index: alias, ...HEARTBEAT, document, require_alias: true }, options),
    );
  }

  async #isBeating({ name, createdAt }: Generation): Promise<boolean> {
    const isRecent = (time: number): boolean => Date.now() - time < MISSED_BEATS * this.#beatMs;
    if (isRecent(createdAt)) return true;
    const reply = await this.#connection.send((client, options) =>
      client.get({ index: name, ...HEARTBEAT }, { ...options, ignore: [404] }),
    );
    return isRecent(Heartbeat.safeParse(reply).data?._source.beatAt ?? createdAt);
  }

  async #isOutgrown({ name: index }: Generation): Promise<boolean> {
    const reply = await this.#connection.send((client, options) =>
      client.indices.getMapping({ index }, options),
    );
    const { _meta: meta = {}, properties } = reply[index]?.mappings ?? {};
    return (
      Meta.parse(meta).analysis < ANALYSIS_VERSION ||
      this.#hasDisusedModel(index, properties?.vectors)
    );
  }

  /** A field cannot be removed from an index, so the last step of a change of model is a new one. */
  async #hasDisusedModel(
    index: string,
    vectors: estypes.MappingProperty | undefined,
  ): Promise<boolean> {
    const fields = Object.keys(vectors?.type === 'nested' ? (vectors.properties ?? {}) : {});
    if (fields.length < 2) return false;
    // What has been written and not yet refreshed would look disused.
    await this.#connection.send((client, options) => client.indices.refresh({ index }, options));
    const searches = fields.flatMap((field) => {
      const query = {
        nested: { path: 'vectors', query: { exists: { field: `vectors.${field}` } } },
      };
      return [{}, { query, size: 1, _source: false, terminate_after: 1 }];
    });
    const { responses } = await this.#connection.send((client, options) =>
      client.msearch({ index, searches }, options),
    );
    return responses.map(wholeReply).some(({ hits }) => hits.hits.length === 0);
  }
}
