import 'reflect-metadata';
import { runService } from '#host';
import { IngestModule } from '#services/ingest';

await runService('ingest', { modules: [IngestModule], embeds: () => false });
