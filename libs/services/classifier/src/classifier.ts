import { Inject, Injectable } from '@nestjs/common';
import { type Attempt, OpenWork, putNote, type Stage, type Step } from '#bus';
import type { Event, Policy } from '#contracts';
import { quarantinesOf, takeWhileWithin } from '#domain';
import type { Head } from '#log';
import { NO_USAGE } from '#models';
import { Indexes, Models, SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import { type ProfileHandle, type ProfileTransaction, Store } from '#store';
import { type Batch, classifyByModel, classifyByRules, isFiled } from './classify.js';
import { memoryEventsFor } from './commit-assertions.js';
import { neighboursOf } from './neighbours.js';
import { type ClassifierJob, loadSurvivors, type Survivor } from './survivors.js';
import { toAssertion } from './to-assertion.js';

/** By rules a step is mostly its transaction, which an embedded store's recalls must sit out. */
const CANDIDATES_A_STEP = { rules: 50, model: 30 } as const;

/** Turns `candidates.verified` into memories. */
@Injectable()
export class Classifier implements Stage {
  readonly name = 'classifier';
  readonly concurrency: number;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly models: Models,
    private readonly indexes: Indexes,
    private readonly store: Store,
  ) {
    this.concurrency = models.classification ? settings.ANNALS_LLM_CONCURRENCY : 2;
  }

  async plan(profile: ProfileHandle, attempt: Attempt): Promise<Step> {
    const budget = CANDIDATES_A_STEP[this.models.classification ? 'model' : 'rules'];
    const { open, jobs, survivors } = await profile.read(async (view) => {
      const open = await OpenWork.read(view, this.name, attempt);
      const jobs = takeWhileWithin(open.jobs, budget, ({ work }) => work.size);
      return { open, jobs, survivors: await loadSurvivors(view, jobs) };
    });
    const batch = await this.classify(profile, open.head, survivors, attempt);
    const { policy } = await this.store.settingsOf(profile.namespaceId);
    return open.step(
      jobs.map((job) => ({ job })),
      (transaction, current) =>
        this.commit(
          transaction,
          current.map(({ job }) => job),
          batch,
          policy,
        ),
    );
  }

  private async classify(
    profile: ProfileHandle,
    head: Head,
    survivors: readonly Survivor[],
    attempt: Attempt,
  ): Promise<Batch> {
    const { classification: model } = this.models;
    // A caller is waiting on `remember`, so it does not sit out a model's outage.
    const isPressed = attempt.isRetry && survivors.every(({ given }) => given !== null);
    if (!model || isPressed || survivors.every(isFiled)) return classifyByRules(survivors);
    const neighbours = await neighboursOf(survivors, {
      profile,
      index: this.indexes.of(profile, head),
      embedder: this.models.embedder,
    });
    return classifyByModel(model, survivors, neighbours, attempt.signal);
  }

  private async commit(
    transaction: ProfileTransaction,
    jobs: readonly ClassifierJob[],
    batch: Batch,
    policy: Policy,
  ): Promise<void> {
    if (jobs.length === 0) return;
    const filed = batch.classified
      .filter(({ job }) => jobs.includes(job))
      .map((classified) => ({
        ingestionId: classified.job.work.ingestionId,
        candidateId: classified.id,
        content: toAssertion(classified, this.settings.ANNALS_TASK_DAYS),
        text: classified.turn.text,
        isReworded: classified.given?.amends === undefined || classified.given.origin === undefined,
      }));
    const quarantines = quarantinesOf(filed, policy);
    const assertions = filed.map((each, index) => ({
      ...each,
      quarantine: quarantines[index] ?? null,
    }));
    const { anomalies, producer, usage } = batch;
    const anomalyId =
      anomalies.length > 0
        ? putNote(
            transaction,
            anomalies.join('\n'),
            batch.classified.map(({ id }) => id),
          )
        : null;
    const committed = jobs.map(({ work: { ingestionId, version: of } }, index): Event => {
      const ofBatch = index === 0 ? { anomalyId, usage } : { anomalyId: null, usage: NO_USAGE };
      return { type: 'candidates.committed', data: { ingestionId, of, producer, ...ofBatch } };
    });
    await transaction.append([...(await memoryEventsFor(transaction, assertions)), ...committed]);
  }
}
