import type { ProfileApi } from '../../support/api.js';
import { percentile } from '../recall/measures.js';
import { type Bytes, bytesOf, growthOf } from './bytes.js';
import { ask, byClients, CLIENTS, costOf, ingest } from './clients.js';
import {
  questionsFor,
  SESSION_MESSAGES,
  sessionOf,
  sessionsOf,
  timeOfSession,
} from './conversations.js';
import type { Installation } from './installation.js';
import type { Shelf } from './shelf.js';
import type { StandIn } from './stand-in.js';

export const PARTS = ['recall', 'ingest', 'load', 'rebuild', 'memory'] as const;
export type Part = (typeof PARTS)[number];

const LIFE = 'one';
const WARM_UP_SESSIONS = 40;
const WARM_UP_RECALLS = 300;
const STRETCH_SESSIONS = 25;
const LONE_TURNS = 40;

interface Plan {
  sizes: number[];
  parts: readonly Part[];
  queries: number;
  shelf: Shelf;
  standIn: StandIn;
}

export type OneProfile = Awaited<ReturnType<typeof measureOneProfile>>[number];

export async function measureOneProfile(plan: Plan) {
  const { shelf, sizes } = plan;
  const empty = await shelf.stock('empty', null, bytesOf);
  const columns = [];
  for (const [index, size] of sizes.entries()) {
    const from = sizes[index - 1] ?? 0;
    const name = `${size}-messages`;
    const loaded = await shelf.stock(name, from ? `${from}-messages` : 'empty', (annals) =>
      grow(annals, plan.standIn, from, size, empty),
    );
    const measured =
      plan.parts.length > 0
        ? await shelf.onCopyOf(name, (annals) => new Trial(annals, size, plan).run())
        : undefined;
    columns.push({ size, ...loaded, ...measured });
  }
  return columns;
}

async function grow(
  annals: Installation,
  standIn: StandIn,
  from: number,
  to: number,
  empty: Bytes,
) {
  const api = annals.server.profile(LIFE);
  const before = await standIn.used();
  const loading = await costOf(annals, to - from, () =>
    byClients(CLIENTS, sessionsOf(LIFE, from / SESSION_MESSAGES, to / SESSION_MESSAGES), (each) =>
      ingest(api, each),
    ),
  );
  const after = await standIn.used();
  const { counts } = await api.ok('GET', '');
  if (counts.messages !== to) throw new Error(`${counts.messages} of ${to} messages are stored.`);
  const chatCalls = (await annals.server.metrics()).matchAll(
    /^annals_model_call_seconds_count.* (\d+)$/gm,
  );
  return {
    loading,
    memories: counts.memories / to,
    chatCalls: [...chatCalls].reduce((sum, [, count]) => sum + Number(count), 0) / (to - from),
    embedded: {
      texts: (after.texts - before.texts) / (to - from),
      characters: (after.characters - before.characters) / (to - from),
    },
    bytes: growthOf(empty, await bytesOf(annals), to),
  };
}

/** The measures of one size, on a server that has just started. */
class Trial {
  private readonly sessions: number;
  private nextSession: number;

  constructor(
    private readonly annals: Installation,
    size: number,
    private readonly plan: Plan,
  ) {
    this.sessions = this.nextSession = size / SESSION_MESSAGES;
  }

  async run() {
    const wants = (...parts: Part[]) => parts.some((part) => this.plan.parts.includes(part));
    const { startSeconds } = this.annals;
    const firstRecallMs = (await this.ask(1, 'First: ')).p50;
    // Without these, whatever came first would be timed on code that is not yet compiled.
    if (wants('ingest', 'load')) await this.ingestInto('warm-up', 0, WARM_UP_SESSIONS);
    if (wants('recall', 'load')) await this.ask(WARM_UP_RECALLS, 'Say, ');
    const atRest = wants('recall', 'load') ? await this.ask(this.plan.queries) : undefined;
    return {
      startSeconds,
      firstRecallMs,
      atRest,
      rebuild: wants('rebuild') ? await this.rebuild() : undefined,
      ...(wants('ingest') && { ingest: await this.stretch(), alone: await this.turnsAlone() }),
      ...(wants('load') && {
        besideLoad: await this.underLoad('other', 'Remind me: '),
        underLoad: await this.underLoad(LIFE, 'Tell me: '),
      }),
      memory: wants('memory') ? await this.memory() : undefined,
    };
  }

  private get api(): ProfileApi {
    return this.annals.server.profile(LIFE);
  }

  private ask(count: number, opening = '') {
    const referenceDate = new Date(timeOfSession(this.sessions)).toISOString();
    const questions = questionsFor(LIFE, this.sessions, count, opening);
    return ask(
      this.annals,
      questions.map((question) => ({ ...question, referenceDate, api: this.api })),
    );
  }

  private ingestInto(life: string, from: number, count: number) {
    const api = this.annals.server.profile(life);
    return byClients(CLIENTS, sessionsOf(life, from, from + count), (each) => ingest(api, each));
  }

  private stretch() {
    const from = (this.nextSession += STRETCH_SESSIONS) - STRETCH_SESSIONS;
    return costOf(this.annals, STRETCH_SESSIONS * SESSION_MESSAGES, () =>
      this.ingestInto(LIFE, from, STRETCH_SESSIONS),
    );
  }

  /** As an agent sends them: a message a request, each awaited. */
  private async turnsAlone() {
    const { id, messages } = sessionOf(LIFE, this.nextSession++, LONE_TURNS);
    const turn = await costOf(this.annals, LONE_TURNS, async () => {
      for (const message of messages) await ingest(this.api, { id, messages: [message] });
    });
    const said = sessionOf(LIFE, this.nextSession++, LONE_TURNS).messages;
    const statements = said.filter(({ role }) => role === 'user');
    const remember = await costOf(this.annals, statements.length, async () => {
      for (const { content } of statements) await this.api.remember(content);
    });
    return { turn, remember };
  }

  private async underLoad(life: string, opening: string) {
    const api = this.annals.server.profile(life);
    const state = { isAsking: true, messages: 0, startedAt: performance.now() };
    const load = async () => {
      for (; state.isAsking; state.messages += SESSION_MESSAGES)
        await ingest(api, sessionOf(life, this.nextSession++));
    };
    const [asked] = await Promise.all([
      this.ask(this.plan.queries, opening).finally(() => (state.isAsking = false)),
      load(),
    ]);
    return { ...asked, rate: (state.messages * 1000) / (performance.now() - state.startedAt) };
  }

  private rebuild() {
    const messages = this.sessions * SESSION_MESSAGES;
    return costOf(this.annals, messages, () => this.api.ok('POST', 'rebuild', {}));
  }

  /** A fresh server with the real embedder's workers, the index loaded, and reads and writes done. */
  private async memory() {
    await this.annals.stop();
    await this.annals.start({ ANNALS_EMBEDDING_BASE_URL: '' });
    await this.ask(50, 'Again: ');
    const warm = this.annals.embeddingCpuMs();
    await this.ingestInto(LIFE, this.nextSession, 10);
    const written = this.annals.embeddingCpuMs();
    const samples = [];
    for (let round = 0; round < 5; round++) {
      await this.ask(20, `Round ${round}: `);
      samples.push(this.annals.megabytes().now);
    }
    const embedding = {
      message: (written - warm) / (10 * SESSION_MESSAGES),
      recall: (this.annals.embeddingCpuMs() - written) / (samples.length * 20),
    };
    return { steady: percentile(samples, 0.5), peak: this.annals.megabytes().peak, embedding };
  }
}
