import { setMaxListeners } from 'node:events';
import { constants } from 'node:os';
import { inspect } from 'node:util';
import {
  type Address,
  baselineOf,
  checkPlacement,
  type DataSet,
  depthsOf,
  EvalError,
  evaluate,
  type Evaluation,
  type Examiner,
  openDataSet,
  type Report,
  reportOf,
} from '#eval';
import { SetupError } from '#settings';
import { CommandError } from '../../client/client.js';
import { counted } from '../../print/text.js';
import { prepareChecks, saveBaseline } from './checks.js';
import type { Options } from './options.js';
import { checkOptions, placementOf, type Round, roundsOf } from './plan.js';
import { asJson } from './print/format.js';
import { describeReport } from './print/report.js';
import { Progress } from './progress.js';
import { withThrowAway } from './throw-away.js';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The exit status, or null if there was no evaluating. */
export async function runEval(file: string, options: Options): Promise<number | null> {
  const run = new Run(options);
  try {
    return (await run.evaluate(file)) ? 0 : 1;
  } catch (error) {
    if (run.stoppedBy) return 128 + constants.signals[run.stoppedBy];
    const isKnown =
      error instanceof EvalError || error instanceof SetupError || error instanceof CommandError;
    run.progress.say(`annals: ${isKnown ? error.message : inspect(error)}`);
    return null;
  } finally {
    run.abandon();
  }
}

class Run {
  readonly progress = new Progress();
  stoppedBy: (typeof STOP_SIGNALS)[number] | null = null;
  private readonly stopping = new AbortController();
  /** The profiles that stay on a running server. */
  private readonly left: { profile: string; storedAs: string }[] = [];

  constructor(private readonly options: Options) {
    // Each model call that waits its turn listens.
    setMaxListeners(0, this.stopping.signal);
  }

  /** Whether every check passed. */
  async evaluate(file: string): Promise<boolean> {
    const { options, progress, left } = this;
    const {
      only,
      kind: kinds,
      sampleProfiles: profiles,
      sampleQuestions: questions,
      seed,
    } = options;
    checkOptions(options);
    const rounds = roundsOf(options, process.env);
    const examiner = options.answers
      ? (await import('./examiner.js')).examinerFor(options, this.stopping.signal)
      : undefined;
    const data = await openDataSet(file, { only, kinds, profiles, questions, seed });
    const { warnings } = data;
    for (const warning of warnings) progress.say(`Warning: ${warning}`);
    checkPlacement(data, placementOf(options));
    const baseline = await prepareChecks(data, options);
    await examiner?.checkModels();

    this.clearUpOnSignals();
    const evaluations: Evaluation[] = [];
    for (const round of rounds)
      evaluations.push(await this.play(round, data, examiner, evaluations.length === 0));
    progress.clear();

    const { minRecall, tolerance } = options;
    const depths = depthsOf(options.k);
    const report = reportOf(evaluations, {
      depths,
      seed,
      models: examiner?.spending,
      minRecall,
      baseline,
      tolerance,
    });
    console.log(
      options.json ? asJson({ file, warnings, left, ...report }) : describeReport(report, options),
    );
    await this.save(report);
    return report.passed;
  }

  /** Drops the model calls that a failure has left waiting. */
  abandon(): void {
    this.stopping.abort();
  }

  private play(
    { server, ways }: Round,
    data: DataSet,
    examiner: Examiner | undefined,
    answersAlone: boolean,
  ): Promise<Evaluation> {
    const { options, progress } = this;
    const { signal } = this.stopping;
    const onLeft = (profile: string, storedAs: string, failure?: string): void => {
      this.left.push({ profile, storedAs });
      progress.say(
        failure === undefined
          ? `Kept ${profile} as the profile ${storedAs}.`
          : `Could not erase the profile ${storedAs}: ${failure}\nTo try again, with the same --url and --namespace: annals erase profile ${storedAs}`,
      );
    };
    const on = (address: Address): Promise<Evaluation> =>
      evaluate(data, address, ways, {
        examiner,
        answersAlone,
        signal,
        depths: depthsOf(options.k),
        placement: placementOf(options),
        onProgress: progress.show.bind(progress),
        ...('url' in server && { onLeft }),
      });
    if ('url' in server) {
      const key = process.env.ANNALS_API_KEY || process.env.ANNALS_ADMIN_KEY || undefined;
      return on({ url: server.url, key, namespace: options.namespace });
    }
    progress.show('Starting a throw-away Annals.');
    return withThrowAway(server.environment, signal, on);
  }

  private async save({ columns: [first], k, regression }: Report): Promise<void> {
    const { saveBaseline: path } = this.options;
    if (path === undefined || !first) return;
    if (regression?.passed === false) {
      this.progress.say(
        `${path} was not written, since facts were lost. To accept that, leave --baseline out.`,
      );
      return;
    }
    const baseline = baselineOf(first, k);
    await saveBaseline(path, baseline);
    const facts = baseline.known.flatMap(({ recalled }) => recalled).length;
    this.progress.say(`Saved ${counted(facts, 'recalled fact')} to ${path}.`);
    if (first.degraded.recalls > 0 || Object.keys(first.ingest.failures).length > 0)
      this.progress.say('Warning: the run was degraded, so that baseline may ask too little.');
  }

  /** `npx` passes on a Ctrl-C that the terminal has also sent, so a second one changes nothing. */
  private clearUpOnSignals(): void {
    for (const name of STOP_SIGNALS) {
      process.on(name, () => {
        if (!this.stoppedBy && name !== 'SIGHUP') this.progress.say('Interrupted. Clearing up.');
        this.stoppedBy ??= name;
        this.stopping.abort();
      });
    }
  }
}
