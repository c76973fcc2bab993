import type { Usage } from '#contracts';
import { addUsage, ModelError, NO_USAGE } from '#models';
import { orAbort } from '#runtime';
import type { Logger, Metrics } from '#telemetry';

/** One recall's account of itself: what each part took, and which parts it had to do without. */
export class Trace {
  readonly startedAt: number = performance.now();
  readonly degraded = new Set<string>();
  usage: Usage = NO_USAGE;

  constructor(
    private readonly metrics: Metrics,
    private readonly logger: Logger,
  ) {}

  async timed<Result>(part: string, work: () => Promise<Result>): Promise<Result> {
    const observe = this.metrics.recallParts.startTimer({ part });
    try {
      return await work();
    } finally {
      observe();
    }
  }

  /** Null if the part fails or takes too long. The rest of the recall still answers. */
  async optional<Result>(
    part: string,
    seconds: number,
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result | null> {
    const signal = AbortSignal.timeout(Math.ceil(seconds * 1000));
    try {
      return await this.timed(part, () => orAbort(work(signal), signal));
    } catch (error) {
      if (error instanceof ModelError) this.spend(error.usage);
      this.lacks(part, error);
      return null;
    }
  }

  spend(usage: Usage): void {
    this.usage = addUsage(this.usage, usage);
  }

  lacks(part: string, error?: unknown): void {
    if (this.degraded.has(part)) return;
    this.logger.debug({ part, error }, 'A recall went without one of its parts');
    this.metrics.degraded.inc({ part });
    this.degraded.add(part);
  }
}
