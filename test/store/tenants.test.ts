import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { z } from 'zod';
import { Allowance, ApiKeys, listAudit, pruneAudit } from '#access';
import { NoteContent } from '#contracts';
import { Control, type Log, NoSuchNamespaceError, openLog, rebuildControls, Sealed } from '#log';
import { readSettings } from '#settings';
import { Erasures, Store } from '#store';
import { emptyStore } from '../support/harness.js';

let log: Log;
let store: Store;
beforeAll(async () => {
  log = await openLog(readSettings({ ...(await emptyStore()), ANNALS_DATABASE_POOL: '1' }));
  store = new Store(log);
});
afterAll(() => log.close());

const OPERATOR = { actor: 'admin', grant: 'everything' } as const;
const asOwner = (text: string, values?: unknown[]) =>
  log.database.shared((sql) => sql.rows(z.looseObject({}), text, values));

async function newTenant() {
  const name = randomUUID();
  await log.directory.createNamespace(name);
  const namespace = (await store.namespace(name))!;
  const control = new Control(log.database, namespace);
  return {
    name,
    namespace,
    control,
    keys: new ApiKeys(log.database, namespace),
    set: (patch: Record<string, unknown>) => control.write((each) => each.changeSettings(patch)),
    // Every tenant's profile has the same name.
    profile: () => store.findOrCreate(namespace, 'ada'),
  };
}
type Tenant = Awaited<ReturnType<typeof newTenant>>;

async function note(tenant: Tenant, thenFail = false) {
  await (
    await tenant.profile()
  ).write(async ({ vault }) => {
    vault.put(randomUUID(), { text: tenant.name }, []);
    await vault.flush();
    if (thenFail) throw new Error('Rolled back');
  });
}

/** The queries have no filter, as a careless one would not. A stranger's row would fail to open. */
const notesOf = async (tenant: Tenant) =>
  (await tenant.profile()).read(async ({ sql, vault }) =>
    (await sql.rows(Sealed, 'select id, ciphertext from vault')).map(
      (row) => vault.open(NoteContent, row).text,
    ),
  );
const labelsOf = async ({ keys }: Tenant) =>
  (await keys.list({ limit: 100 })).items.map(({ label }) => label);

/** Each gives the texts that it saw. */
const STEPS: Record<string, (tenant: Tenant) => Promise<unknown[]>> = {
  note: (tenant) => note(tenant).then(() => []),
  fail: (tenant) =>
    expect(note(tenant, true))
      .rejects.toThrow('Rolled back')
      .then(() => []),
  key: async ({ keys, name }) => [
    (await keys.create({ scopes: ['read'], label: name }, OPERATOR)).label,
  ],
  set: async ({ set, name }) => [(await set({ guidance: name })).guidance],
  notes: notesOf,
  labels: labelsOf,
  settings: async ({ namespace, name }) => [
    (await store.settingsOf(namespace.id)).guidance ?? name,
  ],
};

describe('tenants on a pool of one connection', () => {
  it('see their own rows, all of them and no others, however their work interleaves', async () => {
    const step = fc.tuple(fc.nat(2), fc.constantFrom(...Object.keys(STEPS)));
    const workers = fc.array(fc.array(step, { minLength: 3, maxLength: 8 }), {
      minLength: 2,
      maxLength: 5,
    });
    await fc.assert(
      fc.asyncProperty(workers, async (plans) => {
        const tenants = await Promise.all([newTenant(), newTenant(), newTenant()]);
        await Promise.all(
          plans.map(async (plan) => {
            for (const [index, kind] of plan) {
              const tenant = tenants[index]!;
              expect((await STEPS[kind]!(tenant)).filter((text) => text !== tenant.name)).toEqual(
                [],
              );
            }
          }),
        );
        for (const [index, tenant] of tenants.entries()) {
          const each = (kind: string) =>
            plans
              .flat()
              .flatMap(([who, what]) => (who === index && what === kind ? tenant.name : []));
          expect([await notesOf(tenant), await labelsOf(tenant)]).toEqual([
            each('note'),
            each('key'),
          ]);
        }
        expect(
          await asOwner('select current_stream() as stream, current_user = session_user as own'),
        ).toEqual([{ stream: null, own: true }]);
      }),
      { seed: 5, numRuns: 15 },
    );
  });

  it("cannot write one another's keys, or change an audit trail", async () => {
    const [acme, rival] = [await newTenant(), await newTenant()];
    await rival.keys.create({ scopes: ['read'], label: 'theirs' }, OPERATOR);
    const attempt = (text: string) => acme.control.write(({ sql }) => sql.run(text));
    await attempt('delete from api_keys');
    expect(await labelsOf(rival)).toEqual(['theirs']);
    await expect(
      attempt(
        `insert into api_keys values (gen_random_uuid(), '${rival.namespace.id}', 9, 'd', '{admin}', null, null, 0)`,
      ),
    ).rejects.toThrow(/row-level security/);
    for (const text of [
      'delete from audit',
      'update events set version = 0',
      'select wrapped_key from namespaces',
    ])
      await expect(attempt(text)).rejects.toThrow(/permission denied/);
  });
});

describe("a namespace's control stream", () => {
  it('gives its keys and settings again when their tables are lost', async () => {
    const { keys, set, namespace } = await newTenant();
    const { id } = await keys.create({ scopes: ['admin'], label: 'old' }, OPERATOR);
    await set({ guidance: 'Keep orders.' });
    await keys.create(
      { scopes: ['read'], profiles: ['ada'], label: 'new', expiresAt: '2999-01-01T00:00:00Z' },
      OPERATOR,
    );
    await keys.revoke(id);
    await set({ retentionDays: 9 });
    const state = async () => [await keys.list({ limit: 9 }), await store.settingsOf(namespace.id)];
    const before = await state();
    await asOwner('delete from api_keys');
    await asOwner('update namespaces set settings_id = null');
    expect(await state()).not.toEqual(before);
    await rebuildControls(log);
    expect(await state()).toEqual(before);
  });

  it('takes nothing more once the namespace has been erased', async () => {
    const { name, namespace, set, profile } = await newTenant();
    await new Erasures(log).eraseNamespace(namespace.id, name);
    await expect(set({ retentionDays: 9 })).rejects.toThrow(NoSuchNamespaceError);
    await expect(profile()).rejects.toThrow(/erased/);
  });
});

describe('the rate of messages', () => {
  it('lets a large batch through once, then makes the next wait until the debt has drained', async () => {
    const { namespace, set } = await newTenant();
    await set({ limits: { messagesPerMinute: 10 } });
    const allowance = new Allowance(log);
    await allowance.pace(namespace.id, 100);
    await expect(allowance.pace(namespace.id, 1, AbortSignal.timeout(50))).rejects.toThrow(
      /aborted/,
    );
    await asOwner("update rates set clear_at = clear_at - interval '10 minutes'");
    await allowance.pace(namespace.id, 10);
  });
});

describe('audit records', () => {
  it('are dropped once they are past their retention, and no sooner', async () => {
    const { namespace } = await newTenant();
    const record = {
      namespace_id: namespace.id,
      actor: 'admin',
      action: 'read',
      method: 'GET',
      route: '/',
      count: 1,
    };
    await log.database.shared((sql) =>
      sql.insert(
        'audit',
        [999, 1000].map((at) => ({ ...record, id: randomUUID(), at })),
      ),
    );
    await pruneAudit(log, 1000);
    expect((await listAudit(log, namespace, { limit: 9 })).items).toMatchObject([
      { at: expect.stringContaining('00:00:01'), outcome: 'unknown' },
    ]);
  });
});
