import {
  Controller,
  Inject,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
  type Type,
} from '@nestjs/common';
import { Payload } from '@nestjs/microservices';

import type { StageName } from '#contracts';
import { Notice } from '#log';
import { OnBatch } from '../on-batch.js';
import { type Delivery, topicOf } from '../transport.js';
import type { StageRunner } from './stage-runner.js';
import { StageRunners } from './stage-runners.js';
import type { Stage } from './stage.js';

/** What is no notice was not sent by the relay, and must not stop those that follow it. */
function noticeIn({ value }: Delivery): Notice[] {
  try {
    return [Notice.parse(JSON.parse(String(value)))];
  } catch {
    return [];
  }
}

/** The controller that puts a stage on the bus, and runs it for as long as its module lives. */
export function consumerOf<Name extends StageName>(
  name: Name,
  provider: Type<Stage & { name: Name }>,
): Type {
  @Controller()
  class StageConsumer implements OnApplicationBootstrap, OnModuleDestroy {
    private readonly runner: StageRunner;

    constructor(@Inject(provider) stage: Stage, runners: StageRunners) {
      this.runner = runners.of(stage);
    }

    @OnBatch(topicOf(name))
    async hear(@Payload() deliveries: Delivery[]): Promise<void> {
      await this.runner.hear(deliveries.flatMap(noticeIn));
    }

    onApplicationBootstrap(): void {
      this.runner.start();
    }

    async onModuleDestroy(): Promise<void> {
      await this.runner.stop();
    }
  }
  return StageConsumer;
}
