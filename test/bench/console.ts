// Times the console's pages on one large profile: npm run bench:console -- FOLDER [MEMORIES]
// The store is kept in FOLDER, and a second run goes on from what is there.
/// <reference lib="dom" />
import { launchChromium } from '../browser/chromium.js';
import { startScriptedModel } from '../support/scripted-model.js';
import { Server } from '../support/server.js';
import { percentile } from './recall/measures.js';
import { Random } from './scale/random.js';
import { fill, PLANTED, STANDING_FACTS } from './scale/sentences.js';

const BATCH = 1000;
const ROUNDS = 5;
const HALF_HOUR_MS = 1_800_000;

const [folder, size = '100000'] = process.argv.slice(2);
if (!folder || !(Number(size) > 0))
  throw new Error('Give a folder for the store, and how many memories it is to have.');

function itemAt(index: number) {
  const random = new Random('console', index);
  const pattern = random.chance(0.02) ? random.pick(STANDING_FACTS) : random.pick(PLANTED)[0];
  return {
    id: String(index),
    sessionId: `session-${Math.floor(index / 100)}`,
    content: fill(pattern, random),
    timestamp: new Date(Date.UTC(2020, 0, 1) + index * HALF_HOUR_MS).toISOString(),
  };
}

const model = await startScriptedModel();
const server = await Server.start({
  ANNALS_DATA_DIR: folder,
  ANNALS_EMBEDDING_BASE_URL: model.url,
  ANNALS_EMBEDDING_MODEL: 'words',
});
const profile = server.profile('large');
const counts = async () => (await profile.ok('GET', '')).counts;

async function load() {
  await fetch(`${server.url}/v1/namespaces/default/settings`, {
    method: 'PATCH',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ lifecycle: { automatic: false } }),
  });
  for (let held = await counts(); held.memories < Number(size); held = await counts()) {
    const items = Array.from({ length: BATCH }, (_, offset) => itemAt(held.messages + offset));
    await profile.ended(await profile.ok('POST', 'adopt', { items }));
    model.requests.length = 0;
    console.error(`${held.memories} memories`);
  }
}

async function measure() {
  const [{ id, content }] = (await profile.ok('GET', 'memories?limit=1&asOf=2020-01-03')).items;
  const words = new URLSearchParams({ q: content });
  const addresses = {
    profiles: '?',
    memories: 'memories?',
    'a type that is rare': 'memories?type=task&',
    forgotten: 'memories?status=forgotten&',
    'the earliest date': 'memories?asOf=2020-01-01&',
    search: `memories?${words}&`,
    'one memory': `memories/${id}?`,
    quarantine: 'quarantine?',
    graph: 'graph?',
    recall: `recall?${words}&`,
    ingest: 'ingest?',
    activity: 'activity?',
  };
  const browser = await launchChromium();
  const rows: Record<string, object> = {};
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(600_000);
    for (const [name, address] of Object.entries(addresses)) {
      const times: number[] = [];
      for (let round = 0; round <= ROUNDS; round++) {
        await page.goto('about:blank');
        await page.goto(`${server.url}/#/${address}profile=large`);
        const drawn = () =>
          document.querySelector('h1') &&
          !document.querySelector('[aria-busy=true]') &&
          performance.now();
        times.push(Math.round(Number(await (await page.waitForFunction(drawn)).jsonValue())));
        if ((await page.getByRole('alert').count()) > 0) throw new Error(`${name} failed.`);
      }
      rows[name] = { 'first, ms': times[0], 'then, ms': percentile(times.slice(1), 0.5) };
    }
  } finally {
    await browser.close();
  }
  console.log(await counts());
  console.table(rows);
}

try {
  await load();
  await measure();
} finally {
  await server.stop();
  await model.close();
}
