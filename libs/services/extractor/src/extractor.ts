import { Inject, Injectable } from '@nestjs/common';
import { type Attempt, OpenWork, type Stage, type Step } from '#bus';
import { groupBy, readyAt, takeWhileWithin } from '#domain';
import type { ChatModel } from '#models';
import { Models, SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import { type ProfileHandle, Store } from '#store';
import { withoutBareRedactions } from './bare-redactions.js';
import { Pacer } from './pacer.js';
import { readByModel } from './read-by-model.js';
import { readByRules } from './read-by-rules.js';
import { type ExtractorJob, loadMessages, propose } from './reading.js';

const MESSAGES_A_STEP: number = 100;

/** Turns `conversation.ingested` into `candidates.proposed`. */
@Injectable()
export class Extractor implements Stage {
  readonly name = 'extractor';
  readonly concurrency: number;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly models: Models,
    private readonly store: Store,
    private readonly pacer: Pacer,
  ) {
    this.concurrency = models.extraction ? settings.ANNALS_LLM_CONCURRENCY : 2;
  }

  async plan(profile: ProfileHandle, attempt: Attempt): Promise<Step> {
    const open = await profile.read((view) => OpenWork.read(view, this.name, attempt));
    if (open.jobs.length === 0) return open.wait(null);
    if (this.models.extraction)
      return this.planWithModel(this.models.extraction, profile, open, attempt);
    const jobs = takeWhileWithin(open.jobs, MESSAGES_A_STEP, ({ work }) => work.size);
    const messages = (await loadMessages(profile, jobs)).withoutQuarantined();
    const readings = await readByRules(jobs, messages, () => profile.giveWay(attempt.signal));
    return open.step(withoutBareRedactions(readings, messages), propose);
  }

  /** Turns that trickle in are gathered by session, since each call to a model has its price. */
  private async planWithModel(
    model: ChatModel,
    profile: ProfileHandle,
    open: OpenWork<'extractor'>,
    { isRetry, signal }: Attempt,
  ): Promise<Step> {
    const { settings } = this;
    const now = Date.now();
    const sessions = [...groupBy(open.jobs, ({ event }) => event.data.sessionId).values()];
    const due = sessions.find((jobs) => isRetry || !open.isAll || this.readyAt(jobs) <= now);
    const hurried = due ? null : await this.pacer.hurry(profile, sessions);
    const ready = due ?? hurried?.jobs;
    if (!ready)
      return open.wait((Math.min(...sessions.map((jobs) => this.readyAt(jobs))) - now) / 1000);

    const budget = settings.ANNALS_CHUNK_CHARACTERS * settings.ANNALS_CHUNKS_AT_ONCE;
    const jobs = takeWhileWithin(ready, budget, ({ event }) => event.data.characters);
    const messages = (await loadMessages(profile, jobs)).withoutQuarantined();
    const { guidance } = await this.store.settingsOf(profile.namespaceId);
    const readings = await readByModel({
      model,
      settings,
      jobs,
      messages,
      guidance,
      signal,
    });
    await hurried?.record(readings);
    const finished = readings.filter(({ unread }) => unread.length === 0);
    return open.step(
      withoutBareRedactions(readings, messages),
      propose,
      finished.length < jobs.length,
    );
  }

  private readyAt(jobs: readonly ExtractorJob[]): number {
    const gathered = jobs.map(({ work, event }) => ({
      recordedAt: event.recordedAt,
      characters: event.data.characters,
      // Work that has been begun or retried has done its waiting.
      urgent: event.data.urgent || work.changed > work.version,
    }));
    return readyAt(gathered, {
      chunkCharacters: this.settings.ANNALS_CHUNK_CHARACTERS,
      quietMs: this.settings.ANNALS_GATHER_QUIET_SECONDS * 1000,
      maxMs: this.settings.ANNALS_GATHER_MAX_SECONDS * 1000,
    });
  }
}
