import { z } from 'zod';
import { type AssertionContent, MemoryId, MessageId, PartOrigin } from '#contracts';
import { recordedAssertion } from '#domain';
import type { ProfileView } from '../profile-view.js';
import { lookUpOf } from '../tables/assertions.js';

const IDS_A_QUERY: number = 10_000;

const HeldPart = z.object({
  id: MessageId,
  origin: PartOrigin,
  position: z.number(),
  sequence: z.number().nullable(),
  key: z.string().nullable(),
  fingerprint: z.string(),
});
export type HeldPart = z.infer<typeof HeldPart>;

/** What a profile has already, as an import must know it. */
export class Holdings {
  constructor(private readonly view: ProfileView) {}

  async among(
    table: 'vault' | 'erased' | 'messages' | 'assertions' | 'ingestions',
    ids: readonly string[],
  ): Promise<Set<string>> {
    const rows = await this.rowsFor(
      ids,
      z.object({ id: z.string() }),
      `select id from ${table} where id = any($1)`,
    );
    return new Set(rows.map(({ id }) => id));
  }

  async partsOf(sessionId: string): Promise<HeldPart[]> {
    return this.view.sql.rows(
      HeldPart,
      'select id, origin, position, sequence, key, fingerprint from messages where session_id = $1 order by position',
      [sessionId],
    );
  }

  /** Finds the assertion by which one of these messages has made the same claim already. */
  async claimsOf(
    messageIds: readonly string[],
  ): Promise<(messageId: string, id: MemoryId, said: AssertionContent) => MemoryId | undefined> {
    const rows = await this.rowsFor(
      messageIds,
      z.object({ id: MemoryId, message_id: z.string(), value: z.string() }),
      'select id, message_id, value from assertions where message_id = any($1)',
    );
    const claims = new Map(rows.map((row) => [`${row.message_id}/${row.value}`, row.id]));
    return (messageId, id, said) => {
      const { value } = lookUpOf(
        this.view.key,
        recordedAssertion(id, said, { version: 0, recordedAt: 0 }),
      );
      return claims.get(`${messageId}/${value}`);
    };
  }

  /** Whether every document has been embedded, or has given up waiting to be, and has been published. */
  async isSearchable(): Promise<boolean> {
    const { latest, published } = await this.view.documents.tally();
    return published >= latest && (await this.view.documents.awaited(1)).length === 0;
  }

  private async rowsFor<Row>(
    ids: readonly string[],
    schema: z.ZodType<Row>,
    query: string,
  ): Promise<Row[]> {
    const pages: Row[][] = [];
    for (let start = 0; start < ids.length; start += IDS_A_QUERY)
      pages.push(await this.view.sql.rows(schema, query, [ids.slice(start, start + IDS_A_QUERY)]));
    return pages.flat();
  }
}
