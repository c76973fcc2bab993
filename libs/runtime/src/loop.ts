import type { Logger } from '#telemetry';

/** Runs a task at once, then whenever it is nudged or `intervalMs` has passed, never twice at a time. */
export class Loop {
  private running: Promise<void> | null = null;
  private isStopped = false;
  private isNudged = false;
  private wake: (() => void) | null = null;

  constructor(
    private readonly name: string,
    public intervalMs: number,
    private readonly logger: Logger,
    private readonly task: () => Promise<void>,
  ) {}

  start(): void {
    this.running ??= this.run();
  }

  nudge(): void {
    this.isNudged = true;
    this.wake?.();
  }

  /** For a wait so short that the interval would overshoot it by much. */
  nudgeIn(delayMs: number): void {
    if (delayMs > 2 * this.intervalMs) return;
    setTimeout(() => {
      this.nudge();
    }, delayMs + 5).unref();
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    this.nudge();
    await this.running;
  }

  private async run(): Promise<void> {
    while (!this.isStopped) {
      this.isNudged = false;
      await this.task().catch((error: unknown) => {
        this.logger.error(
          { loop: this.name, error },
          'A background task failed, and will run again',
        );
      });
      await this.rest();
    }
  }

  private async rest(): Promise<void> {
    if (this.isNudged) return;
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, this.intervalMs);
      this.wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
