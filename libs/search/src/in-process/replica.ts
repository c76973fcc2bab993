import { setImmediate } from 'node:timers/promises';
import type { DocumentSource, Mark } from '../port.js';
import { Corpus } from './corpus.js';

/** How long a load may hold the event loop before other requests get a turn. */
const SLICE_MS = 8;

/** One profile's corpus, and how far it has followed the store. */
export class Replica {
  #corpus = new Corpus();
  #mark: Mark | null = null;
  #catchingUp: Promise<void> | null = null;
  #halfway = false;

  get bytes(): number {
    return this.#corpus.bytes;
  }

  /** Reads the corpus once it has reached the source's head, and never halfway through a change. */
  async read<T>(source: DocumentSource, read: (corpus: Corpus) => T): Promise<T> {
    // Another caller's failure is theirs: this one then tries with its own source.
    while (this.#catchingUp && (this.#halfway || !this.#hasReached(source.head))) {
      await this.#catchingUp.catch(() => undefined);
    }
    if (!this.#hasReached(source.head)) {
      this.#catchingUp = this.#catchUp(source);
      try {
        await this.#catchingUp;
      } finally {
        this.#catchingUp = null;
        this.#halfway = false;
      }
    }
    return read(this.#corpus);
  }

  #hasReached(head: Mark): boolean {
    return this.#mark?.epoch === head.epoch && this.#mark.version >= head.version;
  }

  async #catchUp(source: DocumentSource): Promise<void> {
    let sliceEnd = performance.now() + SLICE_MS;
    for (let more = true; more;) {
      const changes = await source.changesSince(this.#mark);
      this.#halfway = true;
      if (changes.reset) {
        this.#corpus = new Corpus();
        this.#mark = null;
      }
      for (const document of changes.documents) {
        this.#corpus.upsert(document);
        if (performance.now() < sliceEnd) continue;
        await setImmediate();
        sliceEnd = performance.now() + SLICE_MS;
      }
      this.#mark = changes.mark;
      more = changes.more;
    }
  }
}
