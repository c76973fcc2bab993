import type { SearchDocument } from '#domain';
import type { DocumentSource, Mark } from '../port.js';
import { timeSlicer } from '../time-slicer.js';
import { BulkQueue } from './bulk-queue.js';
import type { Generation } from './catalogue.js';
import type { Connection } from './connection.js';
import { range } from './filters.js';
import { ProfileReader } from './profile-reader.js';
import { documentWrite, markWrite, type Target, tombstoneWrite } from './writes.js';

/** Brings a profile's part of an index up to the store. Any number may do so at once. */
export class Publisher {
  readonly #connection: Connection;
  readonly #documents: BulkQueue;
  readonly #marks: BulkQueue;

  constructor(connection: Connection) {
    this.#connection = connection;
    this.#documents = new BulkQueue(connection, { refresh: false });
    this.#marks = new BulkQueue(connection, { refresh: true });
  }

  readerOf({ generation, profileId }: Target): ProfileReader {
    return new ProfileReader(this.#connection, generation.alias, profileId);
  }

  /** The mark is written last, so whoever sees it can find all that it stands for. */
  async catchUp(generation: Generation, source: DocumentSource): Promise<void> {
    const target = { generation, profileId: source.profileId };
    const held = await this.readerOf(target).mark();
    const written = new Set<string>();
    let changes = await source.changesSince(held);
    for (;;) {
      if (changes.reset) written.clear();
      await this.put(target, changes.mark.epoch, changes.documents);
      for (const { id } of changes.documents) written.add(id);
      if (!changes.more) break;
      changes = await source.changesSince(changes.mark);
    }

    const { mark } = changes;
    const isNewEpoch = held?.epoch !== mark.epoch;
    if (isNewEpoch) await this.#sweep(target, mark.epoch, written);
    else if (written.size === 0) return;
    if (await this.reveal(target, mark)) {
      // A writer of an earlier epoch may have finished, unaware of this one, since the sweep.
      if (isNewEpoch && mark.epoch > 0) await this.#sweepAgain(target, mark);
      return;
    }

    // Overtaken. If by a later epoch, this may have written what that one has no more.
    const later = await this.readerOf(target).mark();
    if (!later || later.epoch <= mark.epoch) return;
    await this.reveal(target, later);
    await this.#sweepAgain(target, later);
  }

  async put(target: Target, epoch: number, documents: readonly SearchDocument[]): Promise<void> {
    const giveWay = timeSlicer();
    const writes: Promise<boolean>[] = [];
    for (const document of documents) {
      const write = this.#documents.write(documentWrite(target, epoch, document));
      // It is awaited below, but may fail before this loop has ended.
      write.catch(() => undefined);
      writes.push(write);
      await giveWay();
    }
    await Promise.all(writes);
  }

  async bury(
    target: Target,
    documents: readonly (readonly [id: string, at: Mark])[],
  ): Promise<void> {
    await Promise.all(
      documents.map(([id, at]) => this.#documents.write(tombstoneWrite(target, id, at))),
    );
  }

  /** Writes the mark and makes the profile's writes searchable. False if a later mark is there. */
  async reveal(target: Target, mark: Mark): Promise<boolean> {
    return this.#marks.write(markWrite(target, mark));
  }

  /** Buries what earlier epochs left. A document of this epoch outranks its tombstone. */
  async #sweep(target: Target, epoch: number, rewritten: ReadonlySet<string>): Promise<number> {
    const earlier = await this.readerOf(target).inventory([range('epoch', 'lt', epoch)]);
    const left = [...earlier.keys()].filter((id) => !rewritten.has(id));
    await this.bury(
      target,
      left.map((id) => [id, { epoch, version: 0 }]),
    );
    return left.length;
  }

  /** After a reveal, which has made every earlier write visible. */
  async #sweepAgain(target: Target, mark: Mark): Promise<void> {
    if ((await this.#sweep(target, mark.epoch, new Set())) > 0) await this.reveal(target, mark);
  }
}
