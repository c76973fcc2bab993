import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { z } from 'zod';
import { type Event, IngestionId, NoteContent } from '#contracts';
import { FutureEventError, LeaseLostError, type Log, openLog, UnreadableError } from '#log';
import { readSettings } from '#settings';
import { type ProfileHandle, Store } from '#store';
import { emptyStore } from '../support/harness.js';

let log: Log;
let store: Store;
beforeAll(async () => {
  log = await openLog(readSettings({ ...(await emptyStore()), ANNALS_DATABASE_POOL: '1' }));
  store = new Store(log);
});
afterAll(() => log.close());

const Anything = z.looseObject({});
const asOwner = (text: string, values?: unknown[]) =>
  log.database.shared((sql) => sql.rows(Anything, text, values));

async function newProfile(namespace = 'default') {
  await log.directory.createNamespace(namespace);
  return store.findOrCreate((await store.namespace(namespace))!, randomUUID());
}

const accepted = (): Event => ({
  type: 'ingestion.accepted',
  data: {
    ingestionId: IngestionId.parse(randomUUID()),
    accepted: 0,
    duplicates: 0,
    skipped: 0,
    follows: [],
  },
});

async function note(profile: ProfileHandle, text: string) {
  const id = randomUUID();
  await profile.write(async (transaction) => {
    transaction.vault.put(id, { text }, []);
    await transaction.append([accepted()]);
  });
  return id;
}

function readNote(profile: ProfileHandle, id: string) {
  return profile.read(async ({ vault }) => {
    await vault.load([id]);
    return vault.read(NoteContent, id).text;
  });
}

describe("a profile's handle", () => {
  it('has row-level security on every table that the services may touch', async () => {
    const tables = await asOwner(
      `select relname, relrowsecurity from pg_class
       where relkind = 'r' and relnamespace = 'public'::regnamespace
         and has_table_privilege('annals_service', oid, 'select, insert, update, delete')`,
    );
    expect(tables.length).toBeGreaterThan(10);
    expect(tables.filter((table) => !table.relrowsecurity)).toEqual([]);
  });

  it('sees only its own rows while profiles interleave on one connection', async () => {
    const profiles = [await newProfile(), await newProfile(), await newProfile('other')];
    await Promise.all(
      [0, 1, 2, 3].flatMap(() => profiles.map((profile) => note(profile, profile.id))),
    );
    for (const profile of profiles) {
      const rows = await profile.read(({ sql }) =>
        sql.rows(Anything, 'select profile_id from vault union all select stream_id from events'),
      );
      expect(rows).toEqual(Array(8).fill({ profile_id: profile.id }));
    }
  });

  it("cannot change the log, or write another profile's rows", async () => {
    const [profile, other] = [await newProfile(), await newProfile()];
    const attempt = (text: string) => profile.write(({ sql }) => sql.run(text));
    await expect(attempt("update events set type = 'x'")).rejects.toThrow(/permission denied/);
    await expect(attempt('delete from events')).rejects.toThrow(/permission denied/);
    await expect(
      attempt(`insert into vault values ('${other.id}', '${randomUUID()}', '', '{}')`),
    ).rejects.toThrow(/row-level security/);
  });

  it('commits an event, its content and its outbox row together or not at all', async () => {
    const profile = await newProfile();
    const failing = profile.write(async (transaction) => {
      transaction.vault.put(randomUUID(), { text: 'lost' }, []);
      await transaction.append([accepted()]);
      throw new Error('Cut short');
    });
    await expect(failing).rejects.toThrow('Cut short');
    await note(profile, 'kept');
    expect(await asOwner('select from vault where profile_id = $1', [profile.id])).toHaveLength(1);
    expect(
      (await log.outbox.oldest(1000)).filter(({ profileId }) => profileId === profile.id),
    ).toMatchObject([{ version: 1 }]);
  });

  it('will not open a ciphertext that was moved to another row', async () => {
    const profile = await newProfile();
    const [one, other] = [await note(profile, 'one'), await note(profile, 'other')];
    await asOwner(
      'update vault set ciphertext = (select ciphertext from vault where id = $1) where id = $2',
      [one, other],
    );
    expect(await readNote(profile, one)).toBe('one');
    await expect(readNote(profile, other)).rejects.toThrow(UnreadableError);
  });

  it('stops a replay at an event from a later release, and keeps the tables that it has', async () => {
    const profile = await newProfile();
    await note(profile, 'now');
    await asOwner('update events set schema_version = 2 where stream_id = $1', [profile.id]);
    await expect(profile.rebuild()).rejects.toThrow(FutureEventError);
    expect(
      await asOwner('select from ingestions where profile_id = $1', [profile.id]),
    ).toHaveLength(1);
  });
});

describe('cursors', () => {
  const notice = async (namespace: string, version = 1) => {
    await log.directory.createNamespace(namespace);
    const { id: profileId, namespaceId } = await store.findOrCreate(
      (await store.namespace(namespace))!,
      randomUUID(),
    );
    await asOwner('update profiles set version = 2 where id = $1', [profileId]);
    return { namespaceId, profileId, version };
  };

  it('make nothing of a notice that comes again, and miss none that comes during a step', async () => {
    const { cursors } = log;
    const first = await notice('default');
    await cursors.announce('verifier', [first]);
    const lease = (await cursors.lease('verifier', null, 60))!;
    expect(await cursors.lease('verifier', null, 60)).toBeNull();
    await cursors.announce('verifier', [{ ...first, version: 2 }]);
    expect(await cursors.pass(lease, { seen: 1, againIn: null })).toBe(0);
    const next = (await cursors.lease('verifier', null, 60))!;
    expect(await cursors.pass(next, { seen: 2, againIn: null })).toBeNull();
    await cursors.announce('verifier', [first, { ...first, version: 2 }]);
    expect(await cursors.lease('verifier', null, 60)).toBeNull();
  });

  it('pass a lease that has run out to another worker, count the attempt, and refuse the old one', async () => {
    await log.cursors.announce('classifier', [await notice('default')]);
    const dead = (await log.cursors.lease('classifier', null, -1))!;
    expect(await log.cursors.lease('classifier', null, 60)).toMatchObject({
      profileId: dead.profileId,
      attempts: 2,
    });
    await expect(log.cursors.pass(dead, { seen: 1, againIn: null })).rejects.toThrow(
      LeaseLostError,
    );
  });

  it('say with each lease whether another is to be had', async () => {
    await log.cursors.announce('projector', [await notice('default'), await notice('default')]);
    expect((await log.cursors.lease('projector', null, 60))?.othersDue).toBe(true);
    expect((await log.cursors.lease('projector', null, 60))?.othersDue).toBe(false);
  });

  it('let namespaces take turns', async () => {
    const busy = [await notice('busy'), await notice('busy'), await notice('busy')];
    await log.cursors.announce('extractor', busy);
    await log.cursors.announce('extractor', [await notice('quiet')]);
    const first = (await log.cursors.lease('extractor', null, 60))!;
    expect((await log.cursors.lease('extractor', first.namespaceId, 60))?.namespaceId).not.toBe(
      first.namespaceId,
    );
  });
});

describe('statements', () => {
  it('go on working when a later release adds a column, and after one has failed', async () => {
    await asOwner('create table growing as select 1 as first');
    const read = async () => [
      ...(await asOwner('select * from growing')),
      ...(await asOwner('select first / $1::integer as first from growing', [1])),
    ];
    expect(await read()).toEqual([{ first: 1 }, { first: 1 }]);
    await asOwner('alter table growing add second integer default 2');
    await expect(
      asOwner('select first / $1::integer as first from growing', [0]),
    ).rejects.toThrow();
    expect(await read()).toEqual([{ first: 1, second: 2 }, { first: 1 }]);
    await asOwner('drop table growing');
  });

  it('are planned as for a large profile, though a small one among many asks first', async () => {
    await asOwner(`
      insert into documents (profile_id, id, kind, text_id, version, changed, model)
      select gen_random_uuid(), gen_random_uuid(), 'message', gen_random_uuid(), 1, 1, 'any'
      from generate_series(1, 3000)`);
    await asOwner('analyze documents');
    const ids = Array.from({ length: 10 }, () => randomUUID());
    const plan = await (
      await newProfile()
    ).read(({ sql }) =>
      sql.rows(Anything, 'explain select kind from documents where id = any($1)', [ids]),
    );
    expect(JSON.stringify(plan)).toMatch(/Index Cond: [^"]*\(id = ANY/);
  });
});

describe("a profile's name", () => {
  it('is kept sealed, and an older profile gets it when it is next reached by it', async () => {
    const namespace = (await store.namespace('default'))!;
    const { id } = await store.findOrCreate(namespace, 'Zoë/1');
    const nameOf = async () => (await log.directory.namesOf([id])).get(id);
    expect(await nameOf()).toBe('Zoë/1');
    const inTheClear = 'select from profiles where position($1::bytea in sealed_name) > 0';
    expect(await asOwner(inTheClear, [Buffer.from('Zoë/1')])).toEqual([]);

    await asOwner('update profiles set sealed_name = null where id = $1', [id]);
    expect(await nameOf()).toBeUndefined();
    await store.find(namespace, 'Zoë/1');
    expect(await nameOf()).toBe('Zoë/1');
  });
});
