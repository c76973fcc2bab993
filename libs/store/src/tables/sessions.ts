import { z } from 'zod';
import { type Page, type Session, SessionContent, SessionId } from '#contracts';
import { formatInstant } from '#domain';
import { BigNumber, Sealed } from '#log';
import { Tags } from '../tags.js';
import { type PageRequest, sealed, type Tables, toPage } from './table.js';

const SessionEnd = z.object({ id: SessionId, length: z.number(), sequenceLength: z.number() });
export type SessionEnd = z.infer<typeof SessionEnd>;

const SessionRow = Sealed.extend({
  version: z.number(),
  length: z.number(),
  erased: z.number(),
  first_said_at: BigNumber,
  last_said_at: BigNumber,
});

export class Sessions {
  constructor(private readonly tables: Tables) {}

  async named(name: string): Promise<SessionEnd | null> {
    return this.tables.sql.first(
      SessionEnd,
      'select id, length, sequence_length as "sequenceLength" from sessions where name_hash = $1',
      [new Tags(this.tables.key).of('session', name)],
    );
  }

  async namesOf(ids: readonly SessionId[]): Promise<(id: SessionId) => string> {
    await this.tables.vault.load(ids);
    return (id) => this.tables.vault.read(SessionContent, id).name;
  }

  /** The name of the session in which something was last said, not counting what was only remembered. */
  async latest(): Promise<string | null> {
    const row = await this.tables.sql.first(
      Sealed,
      `select id, ${sealed('sessions.id')} from sessions where sequence_length > 0
       order by last_said_at desc, version desc limit 1`,
    );
    return row && this.tables.vault.open(SessionContent, row).name;
  }

  async firstSaidAt(): Promise<string | undefined> {
    const { at } = await this.tables.sql.one(
      z.object({ at: BigNumber.nullable() }),
      'select min(first_said_at) as at from sessions where length > erased',
    );
    return at === null ? undefined : formatInstant(at);
  }

  async page(request: PageRequest): Promise<Page<Session>> {
    const rows = await this.tables.sql.rows(
      SessionRow,
      `select *, ${sealed('sessions.id')} from sessions where version > $1 order by version limit $2`,
      [request.cursor ?? 0, request.limit + 1],
    );
    return toPage(
      rows,
      request,
      ({ version }) => version,
      (row) => ({
        id: this.tables.vault.open(SessionContent, row).name,
        messages: row.length - row.erased,
        startedAt: formatInstant(row.first_said_at),
        endedAt: formatInstant(row.last_said_at),
      }),
    );
  }
}
