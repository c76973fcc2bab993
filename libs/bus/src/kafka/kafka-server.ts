import { Loop, type Observer } from '#runtime';
import { SetupError } from '#settings';
import { BatchServer } from '../batch-server.js';
import type { KafkaBus } from './kafka-bus.js';
import { Subscription } from './subscription.js';

const LAG_MS: number = 15_000;

export class KafkaServer extends BatchServer {
  private subscriptions: Subscription[] = [];
  private readonly lag: Loop;

  constructor(
    private readonly bus: KafkaBus,
    private readonly observer: Observer,
  ) {
    super();
    this.lag = new Loop('lag', LAG_MS, observer.logger, () => this.measureLag());
  }

  /** Wrong settings stop the start. Brokers that are away do not: the log holds what is owed. */
  async listen(ready: (error?: unknown) => void): Promise<void> {
    const patterns = [...this.messageHandlers.keys()];
    try {
      if (patterns.length > 0) await this.bus.setUp();
    } catch (error) {
      if (error instanceof SetupError) {
        ready(error);
        return;
      }
    }
    this.subscriptions = patterns.flatMap((pattern) =>
      this.bus.topics
        .heardAs(pattern)
        .map(
          (topic) =>
            new Subscription(
              this.bus,
              topic,
              (all) => this.handle(pattern, all),
              this.observer.logger,
            ),
        ),
    );
    this.lag.start();
    ready();
  }

  async close(): Promise<void> {
    await Promise.all([this.lag, ...this.subscriptions].map((each) => each.stop()));
  }

  private async measureLag(): Promise<void> {
    const { consumerLag } = this.observer.metrics;
    for (const { topic } of this.subscriptions) {
      const lag = await this.bus.lagOf(topic).catch(() => null);
      if (lag === null) consumerLag.remove({ topic });
      else consumerLag.set({ topic }, lag);
    }
  }
}
