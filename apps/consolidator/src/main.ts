import 'reflect-metadata';
import { runService } from '#host';
import { ConsolidatorModule } from '#services/consolidator';

// It embeds nothing, but must know whose stored vectors the index holds.
await runService('consolidator', { modules: [ConsolidatorModule], embeds: () => true });
