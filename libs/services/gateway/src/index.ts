import { Module } from '@nestjs/common';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { createApp, LivenessController, serveConsole, serveDocsPage, serveMcp } from '#http';
import { type Observer, SETTINGS } from '#runtime';
import { Metrics } from '#telemetry';
import { doorOf } from './door.js';
import { ForwardController } from './forward.controller.js';
import { StatusController } from './status.controller.js';
import { Upstreams } from './upstreams.js';

export { UPSTREAM_SETTINGS } from './owner-of.js';

@Module({ controllers: [ForwardController, StatusController, LivenessController] })
class GatewayModule {}

/** One address for every client. It holds no data. */
export async function createGateway(observer: Observer): Promise<NestFastifyApplication> {
  const upstreams = new Upstreams(observer);
  const providers = [
    { provide: SETTINGS, useValue: observer.settings },
    { provide: Upstreams, useValue: upstreams },
    { provide: Metrics, useValue: observer.metrics },
  ];
  const app = await createApp(
    { module: GatewayModule, providers },
    observer,
    doorOf(observer.settings, upstreams),
  );
  serveDocsPage(app);
  serveMcp(app.getHttpAdapter().getInstance(), observer.settings);
  serveConsole(app);
  return app;
}
