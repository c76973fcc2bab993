import 'reflect-metadata';
import { runService } from '#host';
import { ProjectorModule } from '#services/projector';

await runService('projector', { modules: [ProjectorModule], embeds: () => true });
