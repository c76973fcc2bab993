import { EventEmitter, once } from 'node:events';
import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { Ingestion, IngestionId } from '#contracts';
import { Refusal } from '#http';
import { SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import { type ProfileHandle, Store } from '#store';

/** On a cluster the work always ends in another process, so it is looked for sooner. */
const FIRST_POLL_MS = { inProcess: 250, cluster: 40 } as const;
const LAST_POLL_MS: number = 2000;

export async function describeIngestion(
  profile: ProfileHandle,
  id: IngestionId,
): Promise<Ingestion> {
  const ingestion = await profile.read((view) => view.ingestions.describe(id));
  if (!ingestion) throw Refusal.notFound('ingestion');
  return ingestion;
}

/** Polls the store, since another process may do the work. This one's commits cut a pause short. */
@Injectable()
export class Waiting implements OnModuleDestroy {
  private readonly completions = new EventEmitter();
  private isStopping = false;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    store: Store,
  ) {
    store.commits.on('commit', (events) => {
      for (const { type, data } of events) {
        if (type === 'ingestion.completed') this.completions.emit(data.ingestionId);
      }
    });
  }

  onModuleDestroy(): void {
    this.isStopping = true;
  }

  /** The ingestion once it has ended, or as it stands when the time to wait is up. */
  async untilEnded(profile: ProfileHandle, id: IngestionId): Promise<Ingestion> {
    const deadline = Date.now() + this.settings.ANNALS_WAIT_SECONDS * 1000;
    const firstMs: number = FIRST_POLL_MS[this.settings.KAFKA_BROKERS ? 'cluster' : 'inProcess'];
    for (let pauseMs = firstMs; ; pauseMs = Math.min(pauseMs * 1.25, LAST_POLL_MS)) {
      const signal = AbortSignal.timeout(
        Math.max(0, Math.round(Math.min(pauseMs, deadline - Date.now()))),
      );
      const pause = once(this.completions, id, { signal }).catch(() => undefined);
      const pending = await profile.read(({ ingestions }) => ingestions.pendingAmong([id]));
      const isOver = pending.length === 0 || this.isStopping || Date.now() >= deadline;
      if (isOver || (await pause)) return describeIngestion(profile, id);
    }
  }
}
