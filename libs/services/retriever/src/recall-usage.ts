import {
  Inject,
  Injectable,
  type OnApplicationBootstrap,
  type OnApplicationShutdown,
} from '@nestjs/common';
import type { Decision, ProfileId, Recall, ThinkingLevel } from '#contracts';
import { DAY_MS } from '#domain';
import type { Log } from '#log';
import { LOG, LOGGER, Loop, Models, SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import { UsageLog } from '#store';
import type { Logger } from '#telemetry';
import type { Trace } from './trace.js';

/** On a server, feedback to another process waits for the flush. Embedded, recalls would wait for it. */
const FLUSH_MS = { server: 250, embedded: 2000 } as const;
const PRUNE_MS: number = 3_600_000;

/** What feedback on a recall will need. */
export interface Notes {
  readonly episodeId?: string | null;
  readonly decisions?: readonly Decision[];
  /** Where other profiles served too: a keyed hash of each result's id, in order. */
  readonly page?: readonly string[];
}

/** Records each recall, without its text, and keeps the records for ANNALS_USAGE_DAYS. */
@Injectable()
export class RecallUsage implements OnApplicationBootstrap, OnApplicationShutdown {
  private readonly usage: UsageLog;
  private readonly loops: Loop[];

  constructor(
    @Inject(LOG) log: Log,
    @Inject(SETTINGS) settings: Settings,
    @Inject(LOGGER) logger: Logger,
    private readonly models: Models,
  ) {
    this.usage = UsageLog.of(log);
    const flushMs = FLUSH_MS[settings.DATABASE_URL === undefined ? 'embedded' : 'server'];
    this.loops = [
      new Loop('usage', flushMs, logger, () => this.usage.flush()),
      new Loop('usage retention', PRUNE_MS, logger, () =>
        this.usage.dropBefore(Date.now() - settings.ANNALS_USAGE_DAYS * DAY_MS),
      ),
    ];
  }

  /** `recall` holds this profile's results alone. What the models cost goes to one record. */
  record(
    profileId: ProfileId,
    level: ThinkingLevel,
    { id, results, tokens, degraded, answer }: Recall,
    trace: Pick<Trace, 'startedAt' | 'usage'>,
    { episodeId, ...notes }: Notes = {},
  ): void {
    const milliseconds = Math.round(performance.now() - trace.startedAt);
    const { query, synthesis } = this.models;
    const model = (answer === undefined ? query : (synthesis ?? query))?.name;
    const data = {
      level,
      results: results.map((result) => result.id),
      tokens,
      degraded,
      milliseconds,
      model: trace.usage.calls > 0 ? model : undefined,
      usage: trace.usage,
      ...notes,
    };
    this.usage.record({ id, profileId, kind: 'recall', recordedAt: Date.now(), episodeId, data });
  }

  onApplicationBootstrap(): void {
    for (const loop of this.loops) loop.start();
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all(this.loops.map((loop) => loop.stop()));
    await this.usage.flush();
  }
}
