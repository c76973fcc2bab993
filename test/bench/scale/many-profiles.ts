import { setTimeout } from 'node:timers/promises';
import { request } from 'undici';
import { bytesOf, growthOf } from './bytes.js';
import { ask, byClients, CLIENTS, costOf, ingest } from './clients.js';
import { sessionOf, timeOfSession } from './conversations.js';
import { copyProfiles } from './copy-profiles.js';
import type { Installation } from './installation.js';
import { Random } from './random.js';
import type { Shelf } from './shelf.js';

export const SMALL_MESSAGES = 6;
export const TEMPLATES = 100;
/** Profiles in each group that is measured. No profile is in two. */
const SAMPLE = 100;
export const LEAST_PROFILES = 3 * SAMPLE;
const IDLE_SECONDS = 15;

const nameOf = (index: number) => `small-${index}`;
const talkOf = (index: number, session = 0) =>
  sessionOf(nameOf(index % TEMPLATES), session, SMALL_MESSAGES);

export type ManyProfiles = Awaited<ReturnType<typeof measureManyProfiles>>[number];

export async function measureManyProfiles(counts: number[], shelf: Shelf) {
  const empty = await shelf.stock('empty', null, bytesOf);
  await shelf.stock(`${TEMPLATES}-profiles`, 'empty', (annals) =>
    ingestEach(annals, [...Array(TEMPLATES).keys()], 0),
  );
  const columns = [];
  for (const [index, size] of counts.entries()) {
    const [name, from] = [`${size}-profiles`, counts[index - 1] ?? TEMPLATES];
    const loaded = await shelf.stock(name, `${from}-profiles`, async (annals) => {
      const startedAt = performance.now();
      await annals.withDatabase((database) =>
        copyProfiles(database, { nameOf, templates: TEMPLATES, from, to: size }),
      );
      if (annals.setup.deployment === 'cluster') await fillSearchIndex(annals);
      const loadingSeconds = (performance.now() - startedAt) / 1000;
      return { loadingSeconds, bytes: growthOf(empty, await bytesOf(annals), size) };
    });
    columns.push({ size, ...loaded, ...(await shelf.onCopyOf(name, (it) => measure(it, size))) });
  }
  return columns;
}

async function fillSearchIndex({ server }: Installation) {
  // It may take longer than `fetch` waits.
  const reply = await request(`${server.url}/v1/rebuild`, { method: 'POST', headersTimeout: 0 });
  const text = await reply.body.text();
  if (reply.statusCode >= 300) throw new Error(`The rebuild failed: ${text}`);
}

function ingestEach(annals: Installation, profiles: number[], session: number) {
  return costOf(annals, profiles.length * SMALL_MESSAGES, () =>
    byClients(CLIENTS, profiles.values(), (index) =>
      ingest(annals.server.profile(nameOf(index)), talkOf(index, session)),
    ),
  );
}

async function measure(annals: Installation, size: number) {
  const random = new Random('sample');
  const drawn = new Set<number>();
  while (drawn.size < LEAST_PROFILES) drawn.add(random.below(size));
  const group = (index: number) => [...drawn].slice(index * SAMPLE, (index + 1) * SAMPLE);
  const apiOf = (index: number) => annals.server.profile(nameOf(index));
  const referenceDate = new Date(timeOfSession(1)).toISOString();
  // Copies share their questions, and the number keeps each from a cache of another's.
  const askEach = (profiles: number[], opening: string) =>
    ask(
      annals,
      profiles.map((index) => {
        const { query, evidence } = talkOf(index).planted[0]!;
        return {
          query: `${opening} ${index}: ${query}`,
          evidence,
          referenceDate,
          api: apiOf(index),
        };
      }),
    );

  await askEach(group(0), 'Note');
  await ingestEach(annals, group(0), 1);
  const cold = await askEach(group(1), 'First');
  const warm = await askEach(group(1), 'Again');
  const known = await ingestEach(annals, group(2), 1);
  const fresh = await ingestEach(
    annals,
    group(2).map((index) => size + index),
    0,
  );
  const rebuild = await costOf(annals, SAMPLE, async () => {
    for (const index of group(1)) await apiOf(index).ok('POST', 'rebuild', {});
  });
  await setTimeout(IDLE_SECONDS * 500);
  const idle = await costOf(annals, IDLE_SECONDS, () => setTimeout(IDLE_SECONDS * 1000));
  const { startSeconds } = annals;
  return { startSeconds, cold, warm, known, fresh, rebuild, idle, memory: annals.megabytes().now };
}
