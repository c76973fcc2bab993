import { Module } from '@nestjs/common';
import { ActsController } from './acts.controller.js';
import { ConsolidateController } from './consolidate.controller.js';
import { Patience } from './patience.js';
import { PreviewController } from './preview.controller.js';
import { StandingController } from './standing.controller.js';

@Module({
  controllers: [StandingController, ConsolidateController, PreviewController, ActsController],
  providers: [Patience],
})
export class LifecycleModule {}
