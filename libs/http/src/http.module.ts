import { Global, Module } from '@nestjs/common';
import { HealthController } from './health.controller.js';
import { Limits } from './limits.js';
import { LivenessController } from './liveness.controller.js';
import { Profiles } from './profiles.js';

@Global()
@Module({
  controllers: [HealthController, LivenessController],
  providers: [Limits, Profiles],
  exports: [Limits, Profiles],
})
export class HttpModule {}
