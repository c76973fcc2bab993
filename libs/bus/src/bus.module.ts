import { type DynamicModule, Module } from '@nestjs/common';
import { StageRunners } from './stage/stage-runners.js';
import { BUS_CLIENT, KAFKA, type Transport } from './transport.js';

@Module({})
export class BusModule {
  static of({ client, kafka }: Transport): DynamicModule {
    const providers = [
      { provide: BUS_CLIENT, useValue: client },
      { provide: KAFKA, useValue: kafka },
      StageRunners,
    ];
    return { module: BusModule, global: true, providers, exports: providers };
  }
}
