import 'reflect-metadata';
import { runService } from '#host';
import { RetrieverModule } from '#services/retriever';

await runService('retriever', { modules: [RetrieverModule], embeds: () => true, reranks: true });
