import { type DynamicModule, Module } from '@nestjs/common';
import { Store } from '#store';
import { Metrics } from '#telemetry';
import { Indexes } from './indexes.js';
import { Models } from './models.js';
import type { Runtime } from './runtime.js';
import { LOG, LOGGER, SEARCH_INDEX, SETTINGS } from './tokens.js';

@Module({})
export class RuntimeModule {
  static of(runtime: Runtime): DynamicModule {
    const providers = [
      { provide: SETTINGS, useValue: runtime.settings },
      { provide: LOGGER, useValue: runtime.logger },
      { provide: LOG, useValue: runtime.log },
      { provide: SEARCH_INDEX, useValue: runtime.index },
      { provide: Metrics, useValue: runtime.metrics },
      { provide: Store, useValue: runtime.store },
      { provide: Models, useValue: runtime.models },
      Indexes,
    ];
    return { module: RuntimeModule, global: true, providers, exports: providers };
  }
}
