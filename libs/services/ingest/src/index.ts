import { Module } from '@nestjs/common';
import { ToolsModule } from '#tools';
import { Summariser } from '#working';
import { ActivityModule } from './activity/index.js';
import { Analytics } from './analytics/analytics.js';
import { RecallRelay } from './analytics/recall-relay.js';
import { ReplayController } from './analytics/replay.controller.js';
import { AsyncApiController } from './async-api.controller.js';
import { InboundController } from './inbound/inbound.controller.js';
import { IngestController } from './ingest.controller.js';
import { RecordWriter } from './inbound/record-writer.js';
import { Intake } from './intake.js';
import { ParkedController } from './parked.controller.js';
import { Relay } from './relay/relay.js';
import { StrandedWork } from './relay/stranded-work.js';
import { RememberController } from './remember.controller.js';
import { ErasureModule } from './erasure/index.js';
import { FeedbackModule } from './feedback/index.js';
import { LifecycleModule } from './lifecycle/index.js';
import { NamespacesModule } from './namespaces/index.js';
import { QuarantineModule } from './quarantine/index.js';
import { TransferModule } from './transfer/index.js';
import { Waiting } from './waiting.js';
import { CompactController } from './working/compact.controller.js';
import { ScratchpadController } from './working/scratchpad.controller.js';

@Module({
  imports: [
    ToolsModule,
    NamespacesModule,
    ActivityModule,
    ErasureModule,
    FeedbackModule,
    LifecycleModule,
    QuarantineModule,
    TransferModule,
  ],
  controllers: [
    IngestController,
    RememberController,
    CompactController,
    ScratchpadController,
    InboundController,
    ParkedController,
    ReplayController,
    AsyncApiController,
  ],
  providers: [
    Intake,
    RecordWriter,
    Relay,
    StrandedWork,
    Analytics,
    RecallRelay,
    Waiting,
    Summariser,
  ],
})
export class IngestModule {}
