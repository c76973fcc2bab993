import { Injectable } from '@nestjs/common';
import type { Attempt, Stage, Step } from '#bus';
import { hasConsent } from '#domain';
import { Indexes, Models, orAbort } from '#runtime';
import { type ProfileHandle, rankUnranked, reviewedThrough, Store, unrankedIn } from '#store';
import { betweenRuns } from './between-runs.js';
import { close, keepHouse } from './keep-house.js';
import { reviewStep } from './review-step.js';

/** Carries out a profile's runs in order and in steps: review what changed, then expire and archive. */
@Injectable()
export class Consolidator implements Stage {
  readonly name = 'consolidator';
  readonly concurrency = 2;

  constructor(
    private readonly store: Store,
    private readonly models: Models,
    private readonly indexes: Indexes,
  ) {}

  async plan(profile: ProfileHandle, { isRetry, signal }: Attempt): Promise<Step> {
    const namespace = await this.store.settingsOf(profile.namespaceId);
    const { head, runs, through } = await profile.read(async (view) => ({
      head: await view.stream.head(),
      runs: await view.consolidations.open(2),
      through: await reviewedThrough(view),
    }));
    const [run] = runs;
    const mayRun = hasConsent(head.consent, namespace);
    const settings = { ...namespace.lifecycle, automatic: namespace.lifecycle.automatic && mayRun };
    if (!run) return betweenRuns(profile, head, through, settings);

    const goOn = (commit: Step['commit']): Step => ({ seen: head.version, againIn: 0, commit });
    if (!mayRun) return goOn((transaction) => close(transaction, run));
    // The end of an ingestion is announced, so waiting takes no polling.
    if (await profile.read(({ consolidations }) => consolidations.mustWait(run)))
      return { seen: head.version, againIn: null };
    if ((await profile.read(unrankedIn)).length > 0) return goOn(rankUnranked);

    const until = run.until ?? head.version;
    if (through >= until) return goOn((transaction) => keepHouse(transaction, run, settings));

    const { embedder, synthesis } = this.models;
    await orAbort(embedder.settled(), signal);
    const isAwaited = runs.some(({ trigger }) => trigger === 'caller');
    const review = {
      profile,
      run,
      settings,
      signal,
      giveWay: () => (isAwaited ? profile.giveWay(signal) : profile.awaitLull(signal)),
      index: this.indexes.of(profile, head),
      embeddingModel: embedder.model,
      // A model that is away must not hold up expiry and the budget.
      model: isRetry ? null : synthesis,
    };
    return goOn(await reviewStep(review, through, until));
  }
}
