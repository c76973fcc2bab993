import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Decision } from '#contracts';
import { acts, sideDecision, situationOf, WRITE_OPTIONS } from '#domain';
import type { Log } from '#log';
import { LOG, LOGGER } from '#runtime';
import { Bandits, episodeOfSession, type ProfileHandle, standingOf, Store, UsageLog } from '#store';
import { type Logger, Metrics } from '#telemetry';
import type { ExtractorJob, Reading } from './reading.js';

const CHARACTERS_A_TOKEN: number = 4;

/** A session's turns that are to be read before their time. */
export interface Hurried {
  readonly jobs: ExtractorJob[];
  record(readings: readonly Reading[]): Promise<void>;
}

/** The controller's part of the write path: whether gathered turns are read now or later. */
@Injectable()
export class Pacer implements OnModuleDestroy {
  private readonly bandits: Bandits;
  private readonly usage: UsageLog;
  /** A session is decided on once for each time that turns arrive. */
  private readonly decided = new LRUCache<string, true>({ max: 10_000 });

  constructor(
    @Inject(LOG) log: Log,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly metrics: Metrics,
    private readonly store: Store,
  ) {
    this.usage = UsageLog.of(log);
    this.bandits = new Bandits(log.database.inBackground(), (error) => {
      logger.warn({ error }, "The controller could not read a namespace's feedback");
    });
  }

  /** The first of the waiting `sessions` that should wait no longer. */
  async hurry(
    profile: ProfileHandle,
    sessions: readonly ExtractorJob[][],
  ): Promise<Hurried | null> {
    for (const jobs of sessions) {
      const last = jobs.at(-1);
      if (!last || this.decided.has(last.event.id)) continue;
      this.decided.set(last.event.id, true);
      const hurried = await this.decide(profile, jobs, last);
      if (hurried) return hurried;
    }
    return null;
  }

  async onModuleDestroy(): Promise<void> {
    await this.bandits.settle();
  }

  private async decide(
    profile: ProfileHandle,
    jobs: ExtractorJob[],
    { event }: ExtractorJob,
  ): Promise<Hurried | null> {
    const { controller: settings } = await this.store.settingsOf(profile.namespaceId);
    if (settings.mode === 'off') return null;
    const { episodeId, standing } = await profile.read(async (view) => {
      const id = await episodeOfSession(view, event.data.sessionId);
      const unwritten = this.usage.unwrittenWhere((record) => record.episodeId === id);
      return { episodeId: id, standing: await standingOf(view, id, unwritten) };
    });
    // No outcome will ever reward a session that recalls nothing.
    if (episodeId === null || standing.recalls === 0) return null;
    const bandit = await this.bandits.current(profile.namespaceId, settings);
    if (!bandit) return null;

    const [situation, acted] = [situationOf(standing, null, []), acts(settings, episodeId)];
    const choice = bandit.choose('write', situation, WRITE_OPTIONS, acted);
    const decidedAt = Date.now();
    const record = async (readings: readonly Reading[]): Promise<void> => {
      const decision: Decision = {
        ...sideDecision('write', situation, choice, acted),
        k: jobs.reduce((sum, { work }) => sum + work.size, 0),
        tokens: extraTokensOf(jobs, readings),
        latencyMs: Math.max(0, Date.now() - decidedAt),
      };
      this.metrics.countDecisions([decision]);
      const place = { id: event.id, profileId: profile.id, episodeId, recordedAt: decidedAt };
      this.usage.record({ ...place, kind: 'write', data: { decisions: [decision] } });
      await this.usage.flush().catch((error: unknown) => {
        this.logger.warn({ error }, "The controller's decision could not be recorded yet");
      });
    };
    if (acted && choice === 'extract-now') return { jobs, record };
    await record([]);
    return null;
  }
}

/** The turns themselves would have been paid for later too. */
function extraTokensOf(jobs: readonly ExtractorJob[], readings: readonly Reading[]): number {
  const sent = readings.reduce((sum, { usage }) => sum + usage.inputTokens, 0);
  const characters = jobs.reduce((sum, { event }) => sum + event.data.characters, 0);
  return Math.max(0, sent - Math.round(characters / CHARACTERS_A_TOKEN));
}
