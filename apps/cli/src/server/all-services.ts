import 'reflect-metadata';
import type { Services } from '#host';
import { ClassifierModule } from '#services/classifier';
import { ConsolidatorModule } from '#services/consolidator';
import { ExtractorModule } from '#services/extractor';
import { IngestModule } from '#services/ingest';
import { ProjectorModule } from '#services/projector';
import { RetrieverModule } from '#services/retriever';
import { VerifierModule } from '#services/verifier';

export const ALL_SERVICES: Services = {
  modules: [
    IngestModule,
    ExtractorModule,
    VerifierModule,
    ClassifierModule,
    ProjectorModule,
    RetrieverModule,
    ConsolidatorModule,
  ],
  embeds: () => true,
  isWhole: true,
};
