import { z } from 'zod';
import { AssertionContent, MemoryId, type MessageId } from '#contracts';
import {
  type MarkedAssertion,
  Marks,
  reachesOtherValues,
  type RecordedAssertion,
  recordedAssertion,
} from '#domain';
import { BigNumber, type Key, Sealed } from '#log';
import { sealed, type Tables } from './table.js';

const AssertionRow = z.object({
  id: MemoryId,
  memory_id: MemoryId,
  version: z.number(),
  recorded_at: BigNumber,
  marks: Marks,
  outdated_at: BigNumber.nullable(),
});

const COLUMNS: string = 'id, memory_id, version, recorded_at, marks, outdated_at';
const SealedRow = Sealed.extend(AssertionRow.shape);

export interface StoredAssertion extends MarkedAssertion {
  readonly memoryId: MemoryId;
}

interface LookUp {
  readonly chain: string;
  readonly value: string;
  readonly reaches_others: boolean;
}

export function lookUpOf(key: Key, assertion: RecordedAssertion): LookUp {
  return {
    chain: key.hash('chain', assertion.said.chain),
    value: key.hash('value', assertion.said.chain, assertion.value),
    reaches_others: reachesOtherValues(assertion),
  };
}

export class Assertions {
  constructor(private readonly tables: Tables) {}

  /** In the order in which they were said. */
  async ofMemories(ids: readonly MemoryId[]): Promise<StoredAssertion[]> {
    const all = ids.length === 0 ? [] : await this.select('memory_id = any($1)', [ids]);
    return all.sort((a, b) => a.saidAt - b.saidAt || a.sequence - b.sequence);
  }

  async ofMessages(ids: readonly MessageId[]): Promise<StoredAssertion[]> {
    return ids.length === 0 ? [] : this.select('message_id = any($1)', [ids]);
  }

  async withId(id: MemoryId): Promise<StoredAssertion | null> {
    return (await this.select('id = $1', [id]))[0] ?? null;
  }

  /**
   * All that a fold of these assertions must see. A topic whose values only ever coexist, such as
   * what someone likes, can grow long: of that, the assertions of the same value are enough.
   * What is quarantined is in no fold.
   */
  async relatedTo(assertions: readonly RecordedAssertion[]): Promise<StoredAssertion[]> {
    if (assertions.length === 0) return [];
    const lookUps = new Set(
      assertions.map((each) => JSON.stringify(lookUpOf(this.tables.key, each))),
    );
    const { sql, vault } = this.tables;
    const rows = await sql.rows(
      AssertionRow,
      `select ${COLUMNS} from assertions where not quarantined and id = any(array(
         select unnest(case
           when wanted.reaches_others
             or (select true from assertions a where a.chain = wanted.chain and a.reaches_others limit 1)
           then array(select id from assertions a where a.chain = wanted.chain)
           else array(select id from assertions a where a.chain = wanted.chain and a.value = wanted.value)
         end)
         from json_to_recordset($1) as wanted (chain uuid, value uuid, reaches_others boolean)))`,
      [`[${[...lookUps].join()}]`],
    );
    // A commit and its projection fold the same topics, and the vault fetches each row once for both.
    await vault.load(rows.map(({ id }) => id));
    return rows.map((row) => storedAssertion(row, vault.read(AssertionContent, row.id)));
  }

  private async select(condition: string, values: unknown[]): Promise<StoredAssertion[]> {
    const rows = await this.tables.sql.rows(
      SealedRow,
      `select ${COLUMNS}, ${sealed('assertions.id')} from assertions where ${condition}`,
      values,
    );
    return rows.map((row) => storedAssertion(row, this.tables.vault.open(AssertionContent, row)));
  }
}

function storedAssertion(
  row: z.infer<typeof AssertionRow>,
  said: AssertionContent,
): StoredAssertion {
  return {
    memoryId: row.memory_id,
    ...recordedAssertion(row.id, said, { version: row.version, recordedAt: row.recorded_at }),
    marks: row.marks,
    outdatedAt: row.outdated_at,
  };
}
