import { Module } from '@nestjs/common';
import { Relay } from '#bus';
import { IngestController } from './ingest.controller.js';
import { RememberController } from './remember.controller.js';
import { Waiting } from './waiting.js';

@Module({ controllers: [IngestController, RememberController], providers: [Relay, Waiting] })
export class IngestModule {}
