import pLimit from 'p-limit';
import { request } from 'undici';
import { call } from '../../support/api.js';
import type { History } from '../checker/history.js';
import { readAnalytics } from './analytics.js';
import type { Cluster } from './cluster.js';
import { Driver } from './driver.js';
import { Observer } from './observe.js';
import { Random } from './random.js';
import { runSchedule } from './schedule.js';
import { settle } from './settle.js';
import type { Size } from './size.js';
import { planWorkload } from './workload.js';

/** Drives the workload through the faults, lets the cluster settle, and records what came of it. */
export async function recordRun(cluster: Cluster, size: Size, note: (news: string) => void) {
  // The checker wants one memory a message, so consolidations run under the faults and change none.
  const lifecycle = {
    afterImportance: 5,
    everyMinutes: 525_600,
    merge: false,
    link: false,
    derive: false,
  };
  const { status } = await call('PATCH', `${cluster.url}/v1/namespaces/default/settings`, {
    lifecycle,
  });
  if (status !== 200) throw new Error(`The settings were refused with ${status}.`);
  const random = new Random(size.seed);
  const stopping = new AbortController();
  const { signal } = stopping;
  const driver = new Driver(cluster, planWorkload(size, random.fork('workload')), signal);
  const [struck] = await Promise.all([
    runSchedule(cluster, driver, { ...size, random: random.fork('faults'), note, signal }),
    driver.run(),
  ]).finally(() => stopping.abort());
  note('all is acknowledged, and every fault healed');
  await settle(cluster, size.messages, note);

  const profiles = await pLimit(4).map(driver.acknowledged, async ([profile, sent]) => {
    const observer = await Observer.of(cluster, profile);
    const messages = [...sent];
    const live = await observer.projections(messages);
    return { profile, observer, messages, live, contents: await observer.contents() };
  });
  const deliveries = await readAnalytics(cluster);
  note('recorded');
  await rebuild(cluster);
  note('rebuilt');

  const histories = await pLimit(4).map(
    profiles,
    async ({ profile, observer, messages, live, contents }): Promise<History> => ({
      profile,
      acknowledged: messages.map(({ word, timestamp, isMove, ...said }) => said),
      receipts: driver.receipts.get(profile)!,
      ...contents,
      delivered: deliveries.get(observer.id) ?? [],
      live,
      replayed: await observer.projections(messages),
    }),
  );
  note('recorded again');
  return { struck, sent: driver.counts, profiles, histories };
}

async function rebuild({ url }: Cluster) {
  // `fetch` gives up after five minutes.
  const reply = await request(`${url}/v1/rebuild`, { method: 'POST', headersTimeout: 0 });
  const body = await reply.body.text();
  if (reply.statusCode !== 200) throw new Error(`The rebuild failed: ${body}`);
}
