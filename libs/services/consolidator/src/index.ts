import { Module } from '@nestjs/common';
import { consumerOf } from '#bus';
import { AlarmClock } from './alarm-clock.js';
import { Consolidator } from './consolidator.js';

@Module({
  controllers: [consumerOf('consolidator', Consolidator)],
  providers: [Consolidator, AlarmClock],
})
export class ConsolidatorModule {}
