import type { ProfileId } from '#contracts';
import type { DocumentSource, ObserveChannel, ProfileIndex, SearchIndex } from '../port.js';
import type { Corpus } from './corpus.js';
import { Replica } from './replica.js';
import { searchCorpus } from './search-corpus.js';
import { similarMemories } from './similar-memories.js';

export interface InProcessOptions {
  readonly maxBytes: number;
  readonly observe?: ObserveChannel;
}

interface Loaded {
  readonly replica: Replica;
  /** Its size when it was last counted. */
  bytes: number;
  readers: number;
}

/** Keeps the profiles in use in memory, within a budget, and nothing on disk. */
export class InProcessIndex implements SearchIndex {
  readonly upkeep = null;
  readonly #maxBytes: number;
  readonly #observe: ObserveChannel;
  /** Least recently used first. */
  readonly #loaded = new Map<ProfileId, Loaded>();
  #bytes = 0;

  constructor({ maxBytes, observe = () => undefined }: InProcessOptions) {
    this.#observe = observe;
    this.#maxBytes = maxBytes;
  }

  /** An estimate. The profile used last stays loaded even if it alone is over the budget. */
  get bytes(): number {
    return this.#bytes;
  }

  forProfile(source: DocumentSource): ProfileIndex {
    return {
      publish: async () => {
        if (this.#loaded.has(source.profileId)) await this.#read(source, () => undefined);
      },
      search: (request) =>
        this.#read(source, (corpus) => searchCorpus(corpus, request, this.#observe)),
      similarMemories: (text, vector, limit, among = 'current') =>
        this.#read(source, (corpus) => similarMemories(corpus, text, vector, limit, among)),
    };
  }

  close(): Promise<void> {
    return Promise.resolve();
  }

  async #read<T>(source: DocumentSource, read: (corpus: Corpus) => T): Promise<T> {
    const { profileId } = source;
    const loaded = this.#loaded.get(profileId) ?? { replica: new Replica(), bytes: 0, readers: 0 };
    this.#loaded.delete(profileId);
    this.#loaded.set(profileId, loaded);
    loaded.readers++;
    try {
      return await loaded.replica.read(source, read);
    } finally {
      loaded.readers--;
      this.#bytes += loaded.replica.bytes - loaded.bytes;
      loaded.bytes = loaded.replica.bytes;
      this.#evictAllBut(profileId);
    }
  }

  #evictAllBut(kept: ProfileId): void {
    for (const [profileId, { bytes, readers }] of this.#loaded) {
      if (this.#bytes <= this.#maxBytes) return;
      if (profileId === kept || readers > 0) continue;
      this.#loaded.delete(profileId);
      this.#bytes -= bytes;
    }
  }
}
