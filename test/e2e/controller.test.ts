import { randomUUID } from 'node:crypto';
import { beforeAll, describe, expect, it } from 'vitest';
import type { Recall } from '#contracts';
import { call, ProfileApi, type Server, startServer } from '../support/harness.js';

const NOTES = [
  'My bicycle is a green Brompton.',
  'I keep the spare key under the blue flowerpot.',
  'My sister Ada lives in Porto.',
  'I am allergic to walnuts.',
  'I play the cello on Thursdays.',
  'My manager is called Priya.',
  'I drink my coffee black.',
  'Our cat is named Pixel.',
  'I was born in Tartu.',
  'I work as a surveyor.',
  'My favourite film is Stalker.',
  'I swim at the lido in summer.',
];
const KEY = 'Where do I keep the spare key?';

let server: Server;
beforeAll(async () => {
  server = await startServer();
});

class Tenant extends ProfileApi {
  constructor(
    readonly namespace: string,
    name: string,
  ) {
    super(server, name);
  }

  get base() {
    return `${server.url}/v1/namespaces/${this.namespace}`;
  }

  override get url() {
    return `${this.base}/profiles/${this.name}`;
  }

  feedback({ id }: { id: string }, report: object) {
    return this.call('POST', 'feedback', { recallId: id, ...report });
  }

  async reports() {
    return (await this.events('feedback.given')).map(({ data }) => data);
  }
}

/** A profile in a namespace of its own. */
async function tenant(notes = NOTES.slice(0, 3)) {
  const name = randomUUID();
  await call('POST', `${server.url}/v1/namespaces`, { name });
  const profile = new Tenant(name, 'ann');
  await profile.ingest(notes, { sessionId: 'notes' });
  return profile;
}

const first = ({ results }: Recall) => results.slice(0, 1).map(({ id }) => id);

describe('feedback', () => {
  it('is taken straight after the recall, and has one effect however often it is sent', async () => {
    const ann = await tenant();
    const recall = await ann.recall(KEY, { sessionId: 'notes' });
    const report = { used: first(recall), outcome: 'success' };
    const replies = await Promise.all([1, 2, 3].map(() => ann.feedback(recall, report)));
    expect(replies.map(({ status }) => status)).toEqual([202, 202, 202]);
    expect(replies.filter(({ body }) => body.recorded)).toHaveLength(1);
    expect(await ann.reports()).toMatchObject([
      {
        ...report,
        recallId: recall.id,
        sessionId: expect.any(String),
        usedRanks: [1],
        ended: { steps: [recall.id], tokens: recall.tokens },
      },
    ]);
    expect((await ann.feedback(recall, { outcome: 'failure' })).status).toBe(409);
  });

  it("refuses an unknown recall, another profile's, and a result that was not served", async () => {
    const ann = await tenant();
    const bob = new Tenant(ann.namespace, 'bob');
    await bob.remember('I live in Leeds.');
    const recall = await ann.recall(KEY, { limit: 1 });
    expect((await ann.feedback({ id: randomUUID() }, { outcome: 'success' })).status).toBe(404);
    expect((await bob.feedback(recall, { outcome: 'success' })).status).toBe(404);
    expect(await ann.feedback(recall, { used: [...first(recall), randomUUID()] })).toMatchObject({
      status: 400,
      body: { errors: [{ field: 'used.1' }] },
    });
    expect([...(await ann.reports()), ...(await bob.reports())]).toEqual([]);
  });

  it("counts an included profile's result as used, and keeps its id out of the log", async () => {
    const team = await tenant();
    const bob = new Tenant(team.namespace, 'bob');
    await bob.remember('I live in Leeds.');
    const recall = await bob.recall(KEY, { include: ['ann'] });
    expect(recall.results[0]?.profile).toBe('ann');
    await bob.feedback(recall, { used: first(recall) });
    expect(await bob.reports()).toMatchObject([{ used: [], usedRanks: [1] }]);
    expect(await team.reports()).toEqual([]);
  });

  it('makes no profile, needs consent, and names nothing that was erased', async () => {
    const ann = await tenant();
    const nobody = new Tenant(ann.namespace, 'nobody');
    expect(await nobody.feedback(await nobody.recall(KEY), { outcome: 'failure' })).toMatchObject({
      status: 202,
      body: { recorded: false },
    });
    expect((await nobody.ok('GET', '')).id).toBeNull();

    const recall = await ann.recall(KEY);
    await ann.ok('PUT', 'consent', { granted: false });
    expect((await ann.feedback(recall, { outcome: 'success' })).status).toBe(403);
    await ann.ok('PUT', 'consent', { granted: true });
    await ann.ok('DELETE', 'sessions/notes');
    await ann.feedback(recall, { used: first(recall) });
    expect(await ann.reports()).toMatchObject([{ used: [], usedRanks: [1] }]);

    await ann.ok('DELETE', '');
    await ann.remember('I live in Leeds.');
    expect((await ann.feedback(recall, { outcome: 'success' })).status).toBe(404);
  });
});
