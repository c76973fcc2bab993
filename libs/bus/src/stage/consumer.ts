import {
  Controller,
  Inject,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
  type Type,
} from '@nestjs/common';
import { EventPattern, Payload } from '@nestjs/microservices';
import { z } from 'zod';
import type { StageName } from '#contracts';
import { Notice } from '#log';
import { topicOf } from '../transport.js';
import type { StageRunner } from './stage-runner.js';
import { StageRunners } from './stage-runners.js';
import type { Stage } from './stage.js';

const Notices = z.array(Notice);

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

    @EventPattern(topicOf(name))
    async hear(@Payload() notices: unknown): Promise<void> {
      await this.runner.hear(Notices.parse(notices));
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
