import { z } from 'zod';
import { MemoryId, NoteContent, type RecordedEvent, Tombstone } from '#contracts';
import { contentIdsOf, type Identifiable, withoutErased } from '#domain';
import type { Tables } from './table.js';

/** What erasures have left: ids and keyed hashes, for as long as the profile lasts. */
export class Erased {
  constructor(private readonly tables: Tables) {}

  async among(ids: readonly string[]): Promise<Set<string>> {
    if (ids.length === 0) return new Set();
    const rows = await this.tables.sql.rows(
      z.object({ id: z.string() }),
      'select id from erased where id = any($1)',
      [ids],
    );
    return new Set(rows.map(({ id }) => id));
  }

  /** The events, pointing to nothing that has been erased since they were written. */
  async leftOf(events: readonly RecordedEvent[]): Promise<RecordedEvent[]> {
    const erased = await this.among(events.flatMap(contentIdsOf));
    return events.flatMap((event) => withoutErased(event, erased) ?? []);
  }

  /** Loads errors and anomalies, which outlive their text. */
  async notes(ids: readonly string[]): Promise<(id: string) => string> {
    const { vault } = this.tables;
    const erased = await this.among(ids);
    await vault.load(ids);
    return (id) => (erased.has(id) ? 'Erased.' : vault.read(NoteContent, id).text);
  }

  async tombstonesFor(messages: readonly Identifiable[]): Promise<Tombstone[]> {
    return this.tables.sql.rows(
      Tombstone,
      'select key, fingerprint from tombstones where fingerprint = any($1) or key = any($2)',
      [messages.map(({ fingerprint }) => fingerprint), messages.flatMap(({ key }) => key ?? [])],
    );
  }

  /** The id that a memory goes by now, if it lived on when its first evidence was erased. */
  async successorOf(id: MemoryId): Promise<MemoryId> {
    const next = await this.tables.sql.first(
      z.object({ id: MemoryId }),
      'select lives_on_in as id from erased where id = $1 and lives_on_in is not null',
      [id],
    );
    return next ? this.successorOf(next.id) : id;
  }
}
