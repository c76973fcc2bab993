import { Module } from '@nestjs/common';
import { ToolsModule } from '#tools';
import { Summariser } from '#working';
import { Answerer } from './answerer.js';
import { Finder } from './finder.js';
import { GraphReader } from './graph-reader.js';
import { GraphController } from './graph.controller.js';
import { Judge } from './judge.js';
import { LogController } from './log.controller.js';
import { MemoriesController } from './memories.controller.js';
import { MemorySearch } from './memory-search.js';
import { QueryReader } from './query-reader.js';
import { RecallUsage } from './recall-usage.js';
import { RecallController } from './recall.controller.js';
import { Retriever } from './retriever.js';
import { Steering } from './steering/steering.js';
import { ConsolidationAsker } from './steering/consolidation-asker.js';
import { ContextBuilder } from './working/context-builder.js';
import { ContextController } from './working/context.controller.js';
import { Precedents } from './working/precedents.js';
import { QueryWriter } from './working/query-writer.js';
import { SessionController } from './working/session.controller.js';
import { SummaryController } from './working/summary.controller.js';
import { TurnFilter } from './working/turn-filter.js';

@Module({
  imports: [ToolsModule],
  controllers: [
    RecallController,
    MemoriesController,
    GraphController,
    LogController,
    SummaryController,
    ContextController,
    SessionController,
  ],
  providers: [
    Retriever,
    Finder,
    Judge,
    QueryReader,
    Answerer,
    RecallUsage,
    Steering,
    ConsolidationAsker,
    GraphReader,
    ContextBuilder,
    QueryWriter,
    Precedents,
    TurnFilter,
    Summariser,
    MemorySearch,
  ],
})
export class RetrieverModule {}
