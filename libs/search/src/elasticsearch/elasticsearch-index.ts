import type { Settings } from '#settings';
import type { Logger } from '#telemetry';
import type {
  DocumentSource,
  IndexUpkeep,
  ObserveChannel,
  ProfileIndex,
  SearchIndex,
} from '../port.js';
import { NotIndexedError, SearchError } from '../port.js';
import { Catalogue } from './catalogue.js';
import { Connection } from './connection.js';
import { IndexGoneError, OutageError } from './failure.js';
import { ProfileReader } from './profile-reader.js';
import { searchProfile, similarMemories } from './profile-search.js';
import { Publisher } from './publisher.js';
import { ElasticsearchUpkeep } from './upkeep.js';

const PUBLISH_TRIES = 3;
/** The share of a channel's time that the server gets. The rest is for doing without it. */
const SHARE_OF_TIMEOUT = 0.8;

/** One index for all profiles. All that is known of its state is kept in it, and lost with it. */
export class ElasticsearchIndex implements SearchIndex {
  readonly upkeep: IndexUpkeep;
  readonly #connection: Connection;
  readonly #catalogue: Catalogue;
  readonly #publisher: Publisher;
  readonly #observe: ObserveChannel;
  readonly #searchMs: number;

  constructor(settings: Settings, logger: Logger, observe: ObserveChannel) {
    this.#connection = new Connection(settings, logger);
    this.#catalogue = new Catalogue(this.#connection, settings);
    this.#publisher = new Publisher(this.#connection);
    this.upkeep = new ElasticsearchUpkeep(
      this.#connection,
      this.#catalogue,
      this.#publisher,
      settings,
    );
    this.#observe = observe;
    this.#searchMs = settings.ANNALS_CHANNEL_TIMEOUT_SECONDS * 1000 * SHARE_OF_TIMEOUT;
  }

  forProfile(source: DocumentSource): ProfileIndex {
    return {
      publish: () => this.#publish(source),
      search: (request) =>
        this.#read(source, (reader) => searchProfile(reader, source, request, this.#observe)),
      similarMemories: (text, vector, limit, among = 'current') =>
        this.#read(source, (reader) =>
          similarMemories(reader, source, { text, vector, limit, among }),
        ),
    };
  }

  async close(): Promise<void> {
    await this.#connection.close();
  }

  /** To the indexes being built as well, so that none goes live without this. */
  async #publish(source: DocumentSource): Promise<void> {
    for (let tries = 1; ; tries++) {
      const { live, building } = await this.#catalogue.list();
      try {
        for (const generation of [live, ...building])
          await this.#publisher.catchUp(generation, source);
        return;
      } catch (error) {
        if (!isWorthRetrying(error) || tries === PUBLISH_TRIES) throw error;
      }
    }
  }

  async #read<Result>(
    { profileId }: DocumentSource,
    read: (reader: ProfileReader) => Promise<Result>,
  ): Promise<Result> {
    await this.#connection.load();
    const deadline = performance.now() + this.#searchMs;
    const reader = new ProfileReader(
      this.#connection,
      this.#catalogue.liveAlias,
      profileId,
      deadline,
    );
    try {
      return await read(reader).catch((error: unknown) => {
        if (!isWorthRetrying(error)) throw error;
        return read(reader);
      });
    } catch (error) {
      throw error instanceof IndexGoneError ? new NotIndexedError(error.message) : error;
    }
  }
}

/** A swap closes the old index under the requests that are on it, and those fail in many ways. */
function isWorthRetrying(error: unknown): boolean {
  return (
    error instanceof SearchError &&
    !(error instanceof OutageError || error instanceof NotIndexedError)
  );
}
