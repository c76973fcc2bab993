import { setTimeout } from 'node:timers/promises';
import { Inject, Injectable } from '@nestjs/common';
import type { NamespaceId, NamespaceLimits } from '#contracts';
import { Refusal } from '#http';
import type { Log, Namespace } from '#log';
import { LOG } from '#runtime';
import type { ProfileHandle } from '#store';
import { countProfiles, reserveMessages } from './quotas.js';
import { type Rate, takeFromRate } from './rates.js';

/** So that a limit that is raised, or lifted, soon frees whoever waits. */
const LONGEST_NAP_SECONDS: number = 1;

interface Write {
  readonly profile: ProfileHandle | null;
  readonly messages: number;
}

/** A namespace's rate limits and quotas. */
@Injectable()
export class Allowance {
  constructor(@Inject(LOG) private readonly log: Log) {}

  /**
   * Throws a 429 if there is no room, and else holds it while `work` fills it, so that no other write
   * is promised it. `profile` is null when the write would make one.
   */
  async withinQuota<Result>(
    { id, settings }: Namespace,
    { profile, messages }: Write,
    work: () => Promise<Result>,
  ): Promise<Result> {
    const { database } = this.log;
    const { maxProfiles, maxMessages } = settings.limits;
    if (maxProfiles !== null && !profile && (await countProfiles(database, id)) >= maxProfiles)
      throw Refusal.overQuota('maxProfiles', maxProfiles, 'profiles');
    if (maxMessages === null || messages === 0) return work();
    const release = await reserveMessages(database, id, { messages, maxMessages });
    if (!release) throw Refusal.overQuota('maxMessages', maxMessages, 'stored messages');
    return work().finally(release);
  }

  /** The message rate for a source that cannot be told to come back: it waits. */
  async pace(namespaceId: NamespaceId, messages: number, signal?: AbortSignal): Promise<void> {
    for (;;) {
      const { limits } = await this.log.directory.settingsOf(namespaceId);
      const wait = await this.take(namespaceId, limits, 'messagesPerMinute', messages);
      if (wait === 0) return;
      await setTimeout(Math.min(wait, LONGEST_NAP_SECONDS) * 1000, undefined, { signal });
    }
  }

  /** Counts `amount` against a rate, or throws a 429 that says when it would pass. */
  async spend(namespace: Namespace, rate: Rate, amount: number): Promise<void> {
    const seconds = Math.ceil(
      await this.take(namespace.id, namespace.settings.limits, rate, amount),
    );
    if (seconds === 0) return;
    const limit = `${String(namespace.settings.limits[rate])} ${rate.replace('PerMinute', '')} a minute`;
    const detail = `The namespace is over its limit of ${limit} (limits.${rate}). Send this again in ${seconds} s.`;
    throw new Refusal(429, detail, undefined, seconds);
  }

  private async take(
    id: NamespaceId,
    limits: NamespaceLimits,
    rate: Rate,
    amount: number,
  ): Promise<number> {
    const perMinute = limits[rate];
    if (perMinute === null || amount === 0) return 0;
    return takeFromRate(this.log.database, id, { rate, perMinute, amount });
  }
}
