import { Module, type Type } from '@nestjs/common';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { AccessModule, Guard } from '#access';
import { BusModule, openTransport } from '#bus';
import {
  createApp,
  type Door,
  HttpModule,
  parseJsonBody,
  PROFILE_ROUTE,
  serveConsole,
  serveMcp,
  serveOpenApi,
} from '#http';
import { type Observer, openRuntime, type Runtime, RuntimeModule } from '#runtime';

@Module({ imports: [HttpModule, AccessModule] })
class HostModule {}

const DOOR: Door = {
  guard: (fastify, app) => {
    app.get(Guard).watch(fastify);
  },
  readJson: parseJsonBody,
  streams: (route) => route === `/${PROFILE_ROUTE}/import`,
};

export interface Services {
  readonly modules: readonly Type[];
  /** Whether to load the embedding model. */
  readonly embeds: (models: Runtime['models']) => boolean;
  /** Whether to fetch the reranking model at the start, ahead of its first use. */
  readonly reranks?: boolean;
  /** Whether every route is here, so that clients come to it and not to a gateway. */
  readonly isWhole?: boolean;
}

export interface Booted {
  readonly app: NestFastifyApplication;
  readonly runtime: Runtime;
  close(): Promise<void>;
}

/** Sets services to work in this process, on the adapters that the settings choose. */
export async function boot(
  observer: Observer,
  { modules, embeds, reranks, isWhole }: Services,
): Promise<Booted> {
  const runtime = await openRuntime(observer);
  const transport = await openTransport(observer);
  let app: NestFastifyApplication | undefined;
  const close = async (): Promise<void> => {
    // Records stop coming before what handles them stops.
    await transport.server.close();
    await app?.close();
    await transport.kafka?.close();
    await runtime.close();
  };
  try {
    if (embeds(runtime.models)) runtime.models.openEmbedder();
    if (reranks) runtime.models.openReranker();
    const imports = [RuntimeModule.of(runtime), BusModule.of(transport), ...modules];
    app = await createApp({ module: HostModule, imports }, observer, DOOR);
    serveOpenApi(app);
    if (isWhole) serveMcp(app.getHttpAdapter().getInstance(), observer.settings);
    if (isWhole) serveConsole(app);
    app.connectMicroservice({ strategy: transport.server });
    await app.startAllMicroservices();
    await app.init();
    return { app, runtime, close };
  } catch (error) {
    await close();
    throw error;
  }
}
