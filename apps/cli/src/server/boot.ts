import 'reflect-metadata';
import { Module } from '@nestjs/common';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { BusModule, inProcessTransport } from '#bus';
import { createApp, HttpModule } from '#http';
import { openRuntime, type Runtime, RuntimeModule } from '#runtime';
import { ClassifierModule } from '#services/classifier';
import { ExtractorModule } from '#services/extractor';
import { IngestModule } from '#services/ingest';
import { ProjectorModule } from '#services/projector';
import { RetrieverModule } from '#services/retriever';
import { VerifierModule } from '#services/verifier';
import type { Settings } from '#settings';

@Module({
  imports: [
    HttpModule,
    IngestModule,
    ExtractorModule,
    VerifierModule,
    ClassifierModule,
    ProjectorModule,
    RetrieverModule,
  ],
})
class AnnalsModule {}

export interface Annals {
  readonly app: NestFastifyApplication;
  readonly runtime: Runtime;
  close(): Promise<void>;
}

/** Every service in this process, at work but not yet listening. */
export async function boot(settings: Settings): Promise<Annals> {
  const runtime = await openRuntime(settings);
  try {
    const transport = inProcessTransport();
    const imports = [RuntimeModule.of(runtime), BusModule.of(transport)];
    const app = await createApp({ module: AnnalsModule, imports }, runtime);
    app.connectMicroservice({ strategy: transport.server });
    await app.startAllMicroservices();
    await app.init();
    const close = async (): Promise<void> => {
      await app.close();
      await runtime.close();
    };
    return { app, runtime, close };
  } catch (error) {
    await runtime.close();
    throw error;
  }
}
