import { Module } from '@nestjs/common';
import { IngestionsController } from './ingestions.controller.js';
import { UsageController } from './usage.controller.js';

@Module({ controllers: [IngestionsController, UsageController] })
export class ActivityModule {}
