import { Module } from '@nestjs/common';
import { consumerOf } from '#bus';
import { EmbedderStage } from './embedder-stage.js';
import { ErasureSweeper } from './erasure-sweeper.js';
import { IndexKeeper } from './index-keeper.js';
import { Projector } from './projector.js';
import { RebuildController } from './rebuild.controller.js';
import { Rebuilder } from './rebuilder.js';

@Module({
  controllers: [
    consumerOf('embedder', EmbedderStage),
    consumerOf('projector', Projector),
    RebuildController,
  ],
  providers: [ErasureSweeper, EmbedderStage, Projector, Rebuilder, IndexKeeper],
})
export class ProjectorModule {}
