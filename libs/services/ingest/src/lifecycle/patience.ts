import { setTimeout } from 'node:timers/promises';
import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import type { ProfileHandle, ProfileView } from '#store';

const FIRST_POLL_MS: number = 20;
const LAST_POLL_MS: number = 1000;
/** The store has the last word on every recall, so an index that is away is not waited for long. */
const INDEX_MS: number = 10_000;

/** Polls the store for what another process may bring about. */
@Injectable()
export class Patience implements OnModuleDestroy {
  private isStopping = false;

  constructor(@Inject(SETTINGS) private readonly settings: Settings) {}

  onModuleDestroy(): void {
    this.isStopping = true;
  }

  /** Or until the time to wait is up. */
  async until(
    profile: ProfileHandle,
    isSo: (view: ProfileView) => Promise<boolean>,
    mostMs = Infinity,
  ): Promise<void> {
    const deadline = Date.now() + Math.min(mostMs, this.settings.ANNALS_WAIT_SECONDS * 1000);
    for (let pauseMs = FIRST_POLL_MS; ; pauseMs = Math.min(pauseMs * 1.25, LAST_POLL_MS)) {
      if ((await profile.read(isSo)) || this.isStopping || Date.now() >= deadline) return;
      await setTimeout(pauseMs);
    }
  }

  /** An index in the process catches up before it answers, and needs no waiting for. */
  async untilIndexed(profile: ProfileHandle): Promise<void> {
    if (this.settings.ELASTICSEARCH_URL === undefined) return;
    const latest = await profile.read(({ documents }) => documents.latestChange());
    await this.until(
      profile,
      async ({ documents }) => (await documents.publishedThrough()) >= latest,
      INDEX_MS,
    );
  }
}
