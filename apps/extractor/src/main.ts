import 'reflect-metadata';
import { runService } from '#host';
import { ExtractorModule } from '#services/extractor';

await runService('extractor', { modules: [ExtractorModule], embeds: () => false });
