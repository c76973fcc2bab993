import { setTimeout } from 'node:timers/promises';
import { Inject, Injectable } from '@nestjs/common';
import type { Log } from '#log';
import { LOG } from '#runtime';
import { findRecall, type ProfileHandle, type StepRow, UsageLog } from '#store';

/** A record that has not come by then was lost with its retriever. */
const PATIENCE_MS: number = 5000;
const POLL_MS: number = 50;

/** Finds the record of a recall, which its retriever writes only after it has replied. */
@Injectable()
export class RecallRecords {
  constructor(@Inject(LOG) private readonly log: Log) {}

  /** `servedAt` is null if the id does not show that this profile served it. */
  async find(profile: ProfileHandle, id: string, servedAt: number | null): Promise<StepRow | null> {
    const usage = UsageLog.of(this.log);
    if (usage.unwrittenWhere((record) => record.id === id).length > 0)
      await usage.flush(this.log.database);
    // The retriever's clock may be ahead of this one.
    const deadline = servedAt === null ? 0 : Math.min(servedAt, Date.now()) + PATIENCE_MS;
    for (;;) {
      const record = await profile.read((view) => findRecall(view, id));
      if (record || Date.now() >= deadline) return record;
      await setTimeout(POLL_MS);
    }
  }
}
