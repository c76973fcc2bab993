import { Inject, Injectable } from '@nestjs/common';
import { type Attempt, OpenWork, type Stage, type Step } from '#bus';
import type { Producer, Verdict } from '#contracts';
import { checkCandidate, CHECKS_VERSION, INSIGHT_PREFIX, takeWhileWithin } from '#domain';
import { NO_USAGE } from '#models';
import { Models, SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import type { ProfileHandle } from '#store';
import { checkDerivedCase, loadDerived } from './derived.js';
import {
  type Hearing,
  isGiven,
  loadHearings,
  recordRulings,
  type Ruling,
  type VerifierJob,
} from './hearings.js';
import { type Case, secondOpinions, VERIFICATION_PROMPT, verifyWithModel } from './model/index.js';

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
    const isDerived = ({ job }: Hearing): boolean => job.event.data.derived === true;
    const rulings = await this.hear(
      profile,
      hearings.filter((hearing) => !isDerived(hearing)),
      attempt.signal,
    );
    for (const { job } of hearings.filter(isDerived))
      rulings.push(await this.hearDerived(profile, job, attempt.signal));
    return open.step(rulings, recordRulings);
  }

  /** Code can follow what the rules derived. Whether a model's insight follows is for a model to say. */
  private async hearDerived(
    profile: ProfileHandle,
    job: VerifierJob,
    signal: AbortSignal,
  ): Promise<Ruling> {
    const cases = await profile.read((view) => loadDerived(view, job));
    const byCode: Verdict[] = [];
    for (const each of cases) {
      byCode.push(checkDerivedCase(each));
      await profile.giveWay(signal);
    }
    const model = this.models.verification;
    const insights = cases.filter(
      ({ candidate }, at) =>
        byCode[at]?.outcome === 'pass' &&
        candidate.classification?.topicKey.startsWith(INSIGHT_PREFIX),
    );
    if (!model || insights.length === 0)
      return { job, verdicts: byCode, producer: BY_CODE, usage: NO_USAGE };
    const { verdicts, usage } = await secondOpinions(model, insights, signal);
    return {
      job,
      verdicts: byCode.map(
        (verdict, at) => verdicts[insights.findIndex((each) => each === cases[at])] ?? verdict,
      ),
      producer: { model: model.name, prompt: VERIFICATION_PROMPT },
      usage,
    };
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
