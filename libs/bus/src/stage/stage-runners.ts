import { Inject, Injectable } from '@nestjs/common';
import type { Log } from '#log';
import { LOG, LOGGER, SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import { Store } from '#store';
import { type Logger, Metrics } from '#telemetry';
import { StageRunner } from './stage-runner.js';
import type { Stage } from './stage.js';
import type { StageContext } from './take-step.js';

@Injectable()
export class StageRunners {
  private readonly context: StageContext;

  constructor(
    @Inject(LOG) log: Log,
    @Inject(SETTINGS) settings: Settings,
    @Inject(LOGGER) logger: Logger,
    store: Store,
    metrics: Metrics,
  ) {
    this.context = { cursors: log.cursors, settings, logger, store, metrics };
  }

  of(stage: Stage): StageRunner {
    return new StageRunner(stage, this.context);
  }
}
