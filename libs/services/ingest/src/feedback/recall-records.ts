import { setTimeout } from 'node:timers/promises';
import { Inject, Injectable } from '@nestjs/common';
import { Refusal } from '#http';
import type { Log, Namespace } from '#log';
import { LOG } from '#runtime';
import {
  findRecall,
  isOfSession,
  latestSessionNames,
  type ProfileHandle,
  servedAt,
  type StepRow,
  UsageLog,
} from '#store';

/** A record that has not come by then was lost with its retriever. */
const PATIENCE_MS: number = 5000;
const POLL_MS: number = 50;
const SESSIONS_TRIED: number = 100;

/** Finds the record of a recall, which its retriever writes only after it has replied. */
@Injectable()
export class RecallRecords {
  constructor(@Inject(LOG) private readonly log: Log) {}

  /** Null for a recall that the profile did serve, but whose record is gone. */
  async find(
    namespace: Namespace,
    name: string,
    profile: ProfileHandle,
    id: string,
  ): Promise<StepRow | null> {
    const beforeItWas = servedAt(namespace, { name, id: null }, id);
    if (beforeItWas !== null) return emptyRecall(namespace, profile, id, beforeItWas);
    const time = servedAt(namespace, { name, id: profile.id }, id);
    const record = await this.awaited(profile, id, time);
    if (!record && time === null) throw Refusal.notFound('recall');
    return record;
  }

  /** `time` is null if the id does not show that this profile served it, as an earlier release's do not. */
  private async awaited(
    profile: ProfileHandle,
    id: string,
    time: number | null,
  ): Promise<StepRow | null> {
    const usage = UsageLog.of(this.log);
    if (usage.unwrittenWhere((record) => record.id === id).length > 0)
      await usage.flush(this.log.database);
    // The retriever's clock may be ahead of this one.
    const deadline = time === null ? 0 : Math.min(time, Date.now()) + PATIENCE_MS;
    for (;;) {
      const record = await profile.read((view) => findRecall(view, id));
      if (record || Date.now() >= deadline) return record;
      await setTimeout(POLL_MS);
    }
  }
}

/** An agent's first episode recalls before the profile's first write, and reports after it. */
async function emptyRecall(
  namespace: Namespace,
  profile: ProfileHandle,
  id: string,
  time: number,
): Promise<StepRow> {
  const names = await profile.read((view) => latestSessionNames(view, SESSIONS_TRIED));
  const session = names.find((name) => isOfSession(namespace, id, name));
  return {
    id,
    recordedAt: new Date(time),
    episodeId: session === undefined ? null : profile.tags().of('session', session),
    data: { results: [], tokens: 0, decisions: [] },
  };
}
