import { z } from 'zod';
import {
  type ContentType,
  type EventLine,
  type ExportedMessage,
  type ExportedVectors,
  MessageContent,
  type MessageEntry,
  type RecordedEvent,
} from '#contracts';
import { Sealed } from '#log';
import type { ProfileView } from '../profile-view.js';
import { AWAITED, DEFERRED } from '../tables/documents.js';
import { entriesOf, narrowed, NOTE_LEFT_OUT, referencesOf } from './references.js';
import { eventsOf, type Share, speakersShare, wholeShare } from './share.js';

const VECTORS_A_PAGE: number = 200;

const Row = Sealed.extend({ derivedFrom: z.array(z.string()) });
type Row = z.infer<typeof Row>;

interface Content {
  readonly type: ContentType;
  readonly id: string;
  readonly derivedFrom: readonly string[];
  readonly content: unknown;
}

/** A profile's history as it would be had nothing erased ever come, and then its vectors. */
export async function* exportProfile(
  view: ProfileView,
  speaker?: string,
): AsyncGenerator<Content | EventLine> {
  const share = await (speaker === undefined ? wholeShare(view) : speakersShare(view, speaker));
  const history = new History(view, share);
  for await (const events of eventsOf(view)) yield* history.linesOf(events);
  yield* history.vectors();
}

class History {
  private readonly written = new Set<string>();
  private lastPart = '';

  constructor(
    private readonly view: ProfileView,
    private readonly share: Share,
  ) {}

  async *linesOf(page: readonly RecordedEvent[]): AsyncGenerator<Content | EventLine> {
    const stays = (id: string): boolean => !this.share.absent.has(id);
    const events = page
      .filter((event) => this.share.covers(event))
      .filter(
        ({ type, data }) =>
          type !== 'memory.superseded' || (stays(data.memoryId) && stays(data.by)),
      )
      .flatMap((event) => narrowed(event, stays) ?? []);
    const wanted = events
      .flatMap(referencesOf)
      .filter(({ id }) => stays(id) && !this.written.has(id));
    const found = await this.view.sql.rows(
      Row,
      'select id, ciphertext, derived_from as "derivedFrom" from vault where id = any($1)',
      [wanted.map(({ id }) => id)],
    );
    const rows = new Map(found.map((row) => [row.id, row]));

    for (const event of events) {
      const entries = new Map<string, MessageEntry>(
        entriesOf(event).map((entry) => [entry.id, entry]),
      );
      for (const { type, id } of referencesOf(event)) {
        if (this.written.has(id)) continue;
        const row = rows.get(id);
        if (!row && type !== 'note') throw new Error(`Vault row ${id} is missing.`);
        const derivedFrom = row?.derivedFrom.filter((parent) => this.written.has(parent)) ?? [];
        yield {
          type,
          id,
          derivedFrom,
          content: row ? this.contentOf(row, entries.get(id)) : { text: NOTE_LEFT_OUT },
        };
        this.written.add(id);
      }
      const { type, id, version, recordedAt, data } = event;
      yield { type, id, version, recordedAt: new Date(recordedAt).toISOString(), data };
    }
  }

  /** Only those that are in use, and that were made of nothing but what the export holds. */
  async *vectors(): AsyncGenerator<Content> {
    const Embedded = Row.extend({ documentId: z.string(), textId: z.string(), model: z.string() });
    for (let after: string | null | undefined = null; after !== undefined;) {
      const rows: z.infer<typeof Embedded>[] = await this.view.sql.rows(
        Embedded,
        `select vault.id, ciphertext, derived_from as "derivedFrom", documents.id as "documentId", text_id as "textId", model
         from documents join vault on vault.id = vectors_id
         where ($1::uuid is null or documents.id > $1) and model <> all($2) order by documents.id limit ${VECTORS_A_PAGE}`,
        [after, [AWAITED, DEFERRED]],
      );
      for (const { textId, model, derivedFrom, ...row } of rows) {
        if (![textId, ...derivedFrom].every((id) => this.written.has(id))) continue;
        const content: ExportedVectors = {
          model,
          packed: this.view.vault.openBytes(row).toString('base64'),
        };
        yield { type: 'vectors', id: textId, derivedFrom, content };
      }
      after = rows.at(-1)?.documentId;
    }
  }

  private contentOf(row: Row, entry: MessageEntry | undefined): unknown {
    if (entry) return this.messageOf(this.view.vault.open(MessageContent, row), entry);
    return this.share.rewritten.get(row.id) ?? this.view.vault.open(z.unknown(), row);
  }

  private messageOf(
    { key, fingerprint, ...message }: MessageContent,
    entry: MessageEntry,
  ): ExportedMessage {
    const partAt = (position: number): string => JSON.stringify([key, fingerprint, position]);
    const continues = entry.sequence === null && this.lastPart === partAt(entry.position - 1);
    this.lastPart = partAt(entry.position);
    return {
      ...message,
      continues,
      knownByTime: key === this.view.key.hash('said', fingerprint, entry.said.at),
    };
  }
}
