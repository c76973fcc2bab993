import { randomBytes } from 'node:crypto';
import type { estypes } from '@elastic/elasticsearch';
import type { Settings } from '#settings';
import { SearchError } from '../port.js';
import type { Connection } from './connection.js';
import { IndexGoneError } from './failure.js';
import { indexSettingsOf, MAPPINGS } from './layout.js';
import { sharedCall } from './shared-call.js';

/** One physical index. Its name is never used twice. */
export interface Generation {
  readonly name: string;
  /** Writes go through this, because a write to a dropped index's own name would make it again. */
  readonly alias: string;
  readonly createdAt: number;
}

export interface Generations {
  readonly live: Generation;
  readonly building: readonly Generation[];
  /** Given up, and not yet dropped. */
  readonly abandoned: readonly Generation[];
}

/** Which index is live and which are being built. Aliases are the only record of that. */
export class Catalogue {
  readonly liveAlias: string;
  readonly #buildingAlias: string;
  /** A prefix has no dot, so this matches no other prefix's indexes. */
  readonly #stem: string;
  readonly #connection: Connection;
  readonly #settings: Settings;
  readonly #list: () => Promise<Generations> = sharedCall(() => this.#readOrCreate());

  constructor(connection: Connection, settings: Settings) {
    this.#connection = connection;
    this.#settings = settings;
    this.liveAlias = settings.ANNALS_INDEX_PREFIX;
    this.#buildingAlias = `${this.liveAlias}.building`;
    this.#stem = `${this.liveAlias}.index.`;
  }

  /** As they are now, never from a cache. Makes a live index if there is none. */
  async list(): Promise<Generations> {
    return this.#list();
  }

  async startBuilding(): Promise<Generation> {
    return this.#create({ [this.#buildingAlias]: {} });
  }

  /** All or nothing. It fails if `built` has been given up, or if `live` has been replaced. */
  async swap(live: Generation, built: Generation): Promise<void> {
    await this.#changeAliases([
      this.#endOfBuilding(built),
      { add: { index: built.name, alias: this.liveAlias, is_write_index: true } },
      { remove_index: { index: live.name } },
    ]);
  }

  /** Giving up and swapping both use up the building alias, so this cannot drop a live index. */
  async giveUp(building: Generation): Promise<void> {
    await this.#changeAliases([this.#endOfBuilding(building)]);
    await this.drop(building);
  }

  async drop({ name }: Generation): Promise<void> {
    await this.#connection.send((client, options) =>
      client.indices.delete({ index: name, ignore_unavailable: true }, options),
    );
  }

  #endOfBuilding({ name }: Generation): estypes.IndicesUpdateAliasesAction {
    return { remove: { index: name, alias: this.#buildingAlias, must_exist: true } };
  }

  async #changeAliases(actions: estypes.IndicesUpdateAliasesAction[]): Promise<void> {
    const { acknowledged } = await this.#connection.send((client, options) =>
      client.indices.updateAliases({ actions }, options),
    );
    if (!acknowledged) throw new SearchError('Elasticsearch did not confirm a change of aliases.');
  }

  async #readOrCreate(): Promise<Generations> {
    const found = await this.#read();
    if (found) return found;
    // An alias can have one write index, so of all who try at once only one succeeds.
    const outcome = await this.#create({ [this.liveAlias]: { is_write_index: true } }).catch(
      (error: unknown) => error,
    );
    const made = await this.#read();
    if (made) return made;
    throw outcome instanceof Error ? outcome : new IndexGoneError('The search index has gone.');
  }

  async #read(): Promise<Generations | null> {
    const reply = await this.#connection.send((client, options) =>
      client.indices.getAlias({ index: `${this.#stem}*` }, options),
    );
    const those = (test: (aliases: object) => boolean): Generation[] =>
      Object.entries(reply).flatMap(([name, { aliases }]) =>
        test(aliases) ? [this.#generation(name)] : [],
      );
    const [live] = those((aliases) => this.liveAlias in aliases);
    const building = those((aliases) => this.#buildingAlias in aliases);
    const abandoned = those(
      (aliases) => !(this.liveAlias in aliases || this.#buildingAlias in aliases),
    );
    return live ? { live, building, abandoned } : null;
  }

  async #create(role: Record<string, estypes.IndicesAlias>): Promise<Generation> {
    const made = this.#generation(`${this.#stem}${Date.now()}-${randomBytes(4).toString('hex')}`);
    const request = {
      index: made.name,
      aliases: { ...role, [made.alias]: {} },
      settings: indexSettingsOf(this.#settings),
      mappings: MAPPINGS,
    };
    const { acknowledged } = await this.#connection.send((client, options) =>
      client.indices.create(request, options),
    );
    if (!acknowledged) throw new SearchError('Elasticsearch did not confirm a new index.');
    return made;
  }

  #generation(name: string): Generation {
    const id = name.slice(this.#stem.length);
    return { name, alias: `${this.liveAlias}.write.${id}`, createdAt: Number.parseInt(id) };
  }
}
