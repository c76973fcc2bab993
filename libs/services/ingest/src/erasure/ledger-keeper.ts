import {
  Inject,
  Injectable,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { KAFKA, type KafkaBus, type Ledger, openLedger } from '#bus';
import type { LedgerEntry } from '#contracts';
import { formatInstant } from '#domain';
import type { Log } from '#log';
import { LOG, LOGGER, Loop, SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import { type Erasure, Erasures, Store } from '#store';
import type { Logger } from '#telemetry';
import { analyticsOfErasure, recordOf } from '../analytics/to-analytics.js';

const BATCH: number = 100;
const POLL_MS: number = 5000;

/** Copies each erasure to the ledger, and tells the analytics topic. */
@Injectable()
export class LedgerKeeper implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly erasures: Erasures;
  private readonly ledger: Ledger;
  private readonly loop: Loop;

  constructor(
    @Inject(LOG) log: Log,
    @Inject(SETTINGS) settings: Settings,
    @Inject(KAFKA) private readonly kafka: KafkaBus | null,
    @Inject(LOGGER) logger: Logger,
    store: Store,
  ) {
    this.erasures = new Erasures(log);
    this.ledger = openLedger(settings, kafka);
    this.loop = new Loop('ledger', POLL_MS, logger, () => this.catchUp());
    store.commits.on('erasure', () => {
      this.loop.nudge();
    });
  }

  onApplicationBootstrap(): void {
    this.loop.start();
  }

  async onModuleDestroy(): Promise<void> {
    await this.loop.stop();
  }

  async catchUp(): Promise<void> {
    for (let owing; (owing = await this.erasures.owing('in_ledger', BATCH)).length > 0;) {
      for (const erasure of owing) {
        await this.ledger.append(await this.entriesOf(erasure));
        await this.kafka?.publish(
          this.kafka.topics.memories,
          analyticsOfErasure(erasure).map(recordOf),
        );
        await this.erasures.settle('in_ledger', erasure);
      }
    }
  }

  private async entriesOf(erasure: Erasure): Promise<LedgerEntry[]> {
    const { id, scope, namespaceId, profileId, nameHash } = erasure;
    const erasedAt = formatInstant(erasure.erasedAt.getTime());
    const events = await this.erasures.eventsOf(erasure);
    return (events.length > 0 ? events : [{ ids: [], tombstones: [] }]).map(
      ({ ids, tombstones }, part) => ({
        format: 1,
        id,
        part,
        scope,
        erasedAt,
        namespaceId,
        profileId,
        nameHash,
        ids,
        tombstones,
      }),
    );
  }
}
