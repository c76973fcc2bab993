import type { DocumentSource, Mark } from '../port.js';
import { timeSlicer } from '../time-slicer.js';
import { Corpus } from './corpus.js';

/** One profile's corpus, and how far it has followed the store. */
export class Replica {
  #corpus = new Corpus();
  #mark: Mark | null = null;
  /** Only this model's vectors are held. */
  #model: string | null = null;
  #catchingUp: Promise<void> | null = null;
  #halfway = false;

  get bytes(): number {
    return this.#corpus.bytes;
  }

  /** Reads the corpus once it has reached the source's head, and never halfway through a change. */
  async read<T>(source: DocumentSource, read: (corpus: Corpus) => T): Promise<T> {
    // Another caller's failure is theirs: this one then tries with its own source.
    while (this.#catchingUp && (this.#halfway || !this.#hasReached(source))) {
      await this.#catchingUp.catch(() => undefined);
    }
    if (!this.#hasReached(source)) {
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

  #hasReached({ head, model }: DocumentSource): boolean {
    return (
      this.#model === model &&
      this.#mark?.epoch === head.epoch &&
      this.#mark.version >= head.version
    );
  }

  async #catchUp(source: DocumentSource): Promise<void> {
    const giveWay = timeSlicer();
    for (let more = true; more;) {
      const changes = await source.changesSince(this.#model === source.model ? this.#mark : null);
      this.#halfway = true;
      if (changes.reset) {
        this.#corpus = new Corpus();
        this.#mark = null;
        this.#model = source.model;
      }
      for (const document of changes.documents) {
        this.#corpus.upsert(
          document.model === source.model ? document : { ...document, vectors: [] },
        );
        await giveWay();
      }
      this.#mark = changes.mark;
      more = changes.more;
    }
  }
}
