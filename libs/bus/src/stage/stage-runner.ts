import { setMaxListeners } from 'node:events';
import type { NamespaceId } from '#contracts';
import type { Lease, Notice } from '#log';
import { Loop } from '#runtime';
import { inSpan } from '#telemetry';
import type { Stage } from './stage.js';
import { type StageContext, takeStep } from './take-step.js';

/** For what no notice announces: a dead worker's lease, or another process's backoff. */
const POLL_MS: number = 2000;

/** Leases due profiles for one stage, namespaces taking turns, and steps each. */
export class StageRunner {
  private readonly loop: Loop;
  private readonly steps = new Set<Promise<void>>();
  private readonly stopping = new AbortController();
  private lastNamespace: NamespaceId | null = null;
  /** Whether a profile may be waiting for a step to end and make room. */
  private isFull = false;

  constructor(
    private readonly stage: Stage,
    private readonly context: StageContext,
  ) {
    this.loop = new Loop(stage.name, POLL_MS, context.logger, () => this.fill());
    setMaxListeners(0, this.stopping.signal);
  }

  start(): void {
    this.loop.start();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.loop.stop();
    await Promise.all(this.steps);
  }

  /** Once this resolves the notices are safe in the cursors, and the bus may forget them. */
  async hear(notices: readonly Notice[]): Promise<void> {
    await this.context.cursors.announce(this.stage.name, notices);
    this.loop.nudge();
  }

  private async fill(): Promise<void> {
    const { cursors, settings, logger } = this.context;
    while (!this.stopping.signal.aborted) {
      this.isFull = this.steps.size >= this.stage.concurrency;
      if (this.isFull) return;
      const lease = await cursors.lease(
        this.stage.name,
        this.lastNamespace,
        settings.ANNALS_LEASE_SECONDS,
      );
      if (!lease) return;
      this.lastNamespace = lease.namespaceId;
      const step = this.step(lease)
        .catch((error: unknown) => {
          logger.error(
            { stage: lease.stage, error },
            'A lease could not be given back, and will run out',
          );
        })
        .finally(() => {
          this.steps.delete(step);
          if (this.isFull) this.loop.nudge();
        });
      this.steps.add(step);
      if (!lease.othersDue) return;
    }
  }

  private async step(lease: Lease): Promise<void> {
    const { cursors, settings, metrics } = this.context;
    const { ANNALS_LEASE_SECONDS: leaseSeconds } = settings;
    const observe = metrics.steps.startTimer({ stage: lease.stage });
    // A missed heartbeat needs no handling: at worst the lease is lost, and the commit refused.
    const heartbeat = setInterval(
      () => void cursors.renew(lease, leaseSeconds).catch(() => undefined),
      (leaseSeconds * 1000) / 3,
    );
    try {
      const attributes = { 'annals.profile': lease.profileId, 'annals.attempt': lease.attempts };
      const { kind, againIn } = await inSpan(
        lease.stage,
        { causes: lease.traces, attributes },
        async (span) => {
          const outcome = await takeStep(this.stage, lease, this.stopping.signal, this.context);
          span.setAttribute('annals.outcome', outcome.kind);
          return outcome;
        },
      );
      observe({ outcome: kind });
      if (againIn === 0) this.loop.nudge();
      else if (againIn !== null) this.loop.nudgeIn(againIn * 1000);
    } finally {
      clearInterval(heartbeat);
    }
  }
}
