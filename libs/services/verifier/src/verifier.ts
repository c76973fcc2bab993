import { Inject, Injectable } from '@nestjs/common';
import { type Attempt, OpenWork, type Stage, type Step } from '#bus';
import type { Producer, Verdict } from '#contracts';
import { checkCandidate, CHECKS_VERSION, takeWhileWithin } from '#domain';
import { NO_USAGE } from '#models';
import { Models, SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import type { ProfileHandle } from '#store';
import { type Hearing, isGiven, loadHearings, recordRulings, type Ruling } from './hearings.js';
import { type Case, VERIFICATION_PROMPT, verifyWithModel } from './model/index.js';

const CANDIDATES_A_STEP: number = 100;
const BY_CODE: Producer = { model: 'rules', prompt: CHECKS_VERSION };

/** Turns `candidates.proposed` into `candidates.verified`. */
@Injectable()
export class Verifier implements Stage {
  readonly name = 'verifier';
  readonly concurrency: number;

  constructor(
    @Inject(SETTINGS) settings: Settings,
    private readonly models: Models,
  ) {
    this.concurrency = models.verification ? settings.ANNALS_LLM_CONCURRENCY : 2;
  }

  async plan(profile: ProfileHandle, attempt: Attempt): Promise<Step> {
    const { open, hearings } = await profile.read(async (view) => {
      const open = await OpenWork.read(view, this.name, attempt);
      const jobs = takeWhileWithin(open.jobs, CANDIDATES_A_STEP, ({ work }) => work.size);
      return { open, hearings: await loadHearings(view, jobs) };
    });
    return open.step(await this.hear(profile, hearings, attempt.signal), recordRulings);
  }

  /** All cases go to the model together, since gathered turns are many jobs of a few each. */
  private async hear(
    profile: ProfileHandle,
    hearings: readonly Hearing[],
    signal: AbortSignal,
  ): Promise<Ruling[]> {
    const model = this.models.verification;
    const cases = hearings.flatMap((hearing) => hearing.cases);
    const { verdicts, usage } = model
      ? await verifyWithModel(model, cases, signal)
      : { verdicts: await verifyByCode(profile, cases, signal), usage: NO_USAGE };
    const producer = model ? { model: model.name, prompt: VERIFICATION_PROMPT } : BY_CODE;

    const charged = hearings.find((hearing) => hearing.cases.length > 0);
    let next = 0;
    return hearings.map((hearing): Ruling => {
      const { job } = hearing;
      if (isGiven(job)) {
        const passes = job.event.data.candidates.map((): Verdict => ({ outcome: 'pass' }));
        return { job, verdicts: passes, producer: job.event.data.producer, usage: NO_USAGE };
      }
      const own = verdicts.slice(next, (next += hearing.cases.length));
      return { job, verdicts: own, producer, usage: hearing === charged ? usage : NO_USAGE };
    });
  }
}

async function verifyByCode(
  profile: ProfileHandle,
  cases: readonly Case[],
  signal: AbortSignal,
): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  for (const { candidate, turns } of cases) {
    verdicts.push(checkCandidate(candidate, turns));
    // Parsing holds the event loop, and recalls must get their turn.
    await profile.giveWay(signal);
  }
  return verdicts;
}
