import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { type Database, Key, type Sql } from '#log';
import { byClients } from './clients.js';
import { MASTER_KEY } from './installation.js';

const BATCH = 250;
/** They record requests, and a copy has had none. */
const LEFT_OUT = ['audit', 'usage', 'outbox', 'erasures'];
const Bytes = z.instanceof(Buffer);
const hex = (bytes: Buffer) => `\\x${bytes.toString('hex')}`;

export interface Copies {
  nameOf: (index: number) => string;
  /** The profiles below this index came by the ordinary routes, and are copied in turn. */
  templates: number;
  from: number;
  to: number;
}

/**
 * Makes real profiles quickly. A copy has its own id and name, and its template's rows. It keeps the
 * template's key, so that the keyed hashes stay true, and its vault is sealed again under its own id.
 */
export async function copyProfiles(database: Database, { nameOf, templates, from, to }: Copies) {
  const master = new Key(MASTER_KEY);
  const { namespace, originals, tables } = await database.shared(async (sql) => {
    const row = await sql.one(
      z.object({ id: z.string(), wrapped_key: Bytes }),
      "select id, wrapped_key from namespaces where name = 'default'",
    );
    const namespace = master.unwrap(row.wrapped_key, row.id);
    const originals = [];
    for (let index = 0; index < templates; index++)
      originals.push(await readTemplate(sql, master, namespace.hash('profile', nameOf(index))));
    return { namespace, originals, tables: await tablesOfProfiles(sql) };
  });

  const copyBatch = async (sql: Sql, start: number) => {
    const copies = Array.from({ length: Math.min(BATCH, to - start) }, (_, offset) => ({
      id: randomUUID(),
      name: nameOf(start + offset),
      of: originals[(start + offset) % templates]!,
    }));
    const profiles = copies.map(({ id, name, of }) => ({
      ...of.row,
      id,
      name_hash: namespace.hash('profile', name),
      wrapped_key: hex(master.seal(of.secret, `key of ${id}`)),
      sealed_name: hex(of.key.seal(Buffer.from(name), `name of ${id}`)),
    }));
    const vault = copies.flatMap(({ id: profile_id, of }) =>
      of.vault.map(({ plaintext, ...row }) => ({
        ...row,
        profile_id,
        ciphertext: hex(of.key.seal(plaintext, `vault row ${profile_id}/${row.id}`)),
      })),
    );
    await sql.insert('profiles', profiles);
    await sql.insert('vault', vault);
    for (const { name, owner, others } of tables) {
      await sql.run(
        `insert into ${name} (${owner}, ${others}) select made.id, original.*
         from unnest($1::uuid[], $2::uuid[]) made (id, template),
           lateral (select ${others} from ${name} where ${owner} = template offset 0) original`,
        [copies.map(({ id }) => id), copies.map(({ of }) => of.row.id)],
      );
    }
  };
  const starts = Array.from({ length: Math.ceil((to - from) / BATCH) }, (_, n) => from + n * BATCH);
  await byClients(2, starts.values(), (start) =>
    database.atomically((sql) => copyBatch(sql, start)),
  );
  await database.shared((sql) => sql.run('vacuum (analyze)'));
}

async function readTemplate(sql: Sql, master: Key, nameHash: string) {
  const row = await sql.one(
    z.looseObject({ id: z.string(), wrapped_key: Bytes }),
    'select * from profiles where name_hash = $1',
    [nameHash],
  );
  const secret = master.open(row.wrapped_key, `key of ${row.id}`);
  const key = new Key(secret);
  const sealed = await sql.rows(
    z.object({ id: z.string(), ciphertext: Bytes, derived_from: z.array(z.string()) }),
    'select id, ciphertext, derived_from from vault where profile_id = $1',
    [row.id],
  );
  const vault = sealed.map(({ ciphertext, ...each }) => ({
    ...each,
    plaintext: key.open(ciphertext, `vault row ${row.id}/${each.id}`),
  }));
  return { row, secret, key, vault };
}

/** From the catalogue, so that a table added later is copied too. */
function tablesOfProfiles(sql: Sql) {
  return sql.rows(
    z.object({ name: z.string(), owner: z.string(), others: z.string() }),
    `select table_name::text as name, min(column_name::text) filter (where column_name = any($1)) as owner,
       string_agg(quote_ident(column_name), ', ') filter (where column_name <> all($1)) as others
     from information_schema.columns where table_schema = 'public' and table_name <> all($2)
     group by 1 having bool_or(column_name = any($1))`,
    [
      ['profile_id', 'stream_id'],
      ['vault', ...LEFT_OUT],
    ],
  );
}
