import { type DynamicModule, Module } from '@nestjs/common';
import { StageRunners } from './stage/stage-runners.js';
import { BUS_CLIENT, type Transport } from './transport.js';

@Module({})
export class BusModule {
  static of({ client }: Transport): DynamicModule {
    const providers = [{ provide: BUS_CLIENT, useValue: client }, StageRunners];
    return { module: BusModule, global: true, providers, exports: providers };
  }
}
