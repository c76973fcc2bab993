import { Module } from '@nestjs/common';
import { consumerOf } from '#bus';
import { EmbedderStage } from './embedder-stage.js';
import { Projector } from './projector.js';
import { RebuildController } from './rebuild.controller.js';

@Module({
  controllers: [
    consumerOf('embedder', EmbedderStage),
    consumerOf('projector', Projector),
    RebuildController,
  ],
  providers: [EmbedderStage, Projector],
})
export class ProjectorModule {}
