import { Injectable } from '@nestjs/common';
import { Allowance } from '#access';
import type { Policy } from '#contracts';
import { type ProfilePath, Profiles } from '#http';
import type { Namespace } from '#log';
import type { ProfileHandle, ProfileTransaction } from '#store';
import { checkConsent } from './check-consent.js';

/** A profile, as its namespace's settings stood when a write for it came. */
export interface Door {
  readonly namespace: Namespace;
  readonly policy: Policy;
  /** Within consent and the quotas. It makes the profile if there is none. */
  write<Result>(
    messages: number,
    work: (transaction: ProfileTransaction) => Promise<Result>,
  ): Promise<{ profile: ProfileHandle; result: Result }>;
}

/** The way in for new content, by HTTP and by Kafka alike. */
@Injectable()
export class Intake {
  constructor(
    private readonly profiles: Profiles,
    private readonly allowance: Allowance,
  ) {}

  async doorOf(path: ProfilePath): Promise<Door> {
    const namespace = await this.profiles.namespaceOf(path);
    const { settings } = namespace;
    // Found now, so that a write which an erasure overtakes fails, and makes no new profile.
    const found = await this.profiles.find(path, namespace);
    return {
      namespace,
      policy: settings.policy,
      write: async (messages, work) => {
        if (!found) checkConsent(null, settings);
        return this.allowance.withinQuota(namespace, { profile: found, messages }, async () => {
          const profile = found ?? (await this.profiles.findOrCreate(path, namespace));
          const result = await profile.write((transaction) => {
            checkConsent(transaction.head.consent, settings);
            return work(transaction);
          });
          return { profile, result };
        });
      },
    };
  }
}
