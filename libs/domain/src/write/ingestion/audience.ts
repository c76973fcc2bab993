import { type Event, type StageName, WorkStage } from '#contracts';

/** The pipeline: which stages hear of an event. The projector hears of whatever may be the last. */
export function audienceOf(event: Event): readonly StageName[] {
  switch (event.type) {
    case 'conversation.ingested':
      return ['extractor', 'embedder'];
    case 'candidates.proposed':
      return event.data.candidates.length > 0 ? ['verifier'] : ['projector'];
    case 'candidates.verified':
      return event.data.verdicts.some(({ outcome }) => outcome !== 'drop')
        ? ['classifier']
        : ['projector'];
    case 'memory.created':
    case 'memory.reinforced':
      return ['embedder'];
    case 'ingestion.retried':
      return [...WorkStage.options, 'projector'];
    case 'ingestion.accepted':
      return event.data.follows.length > 0 ? ['projector'] : [];
    case 'ingestion.cancelled':
    case 'candidates.committed':
    case 'memory.superseded':
    case 'memory.quarantined':
    case 'memory.approved':
    case 'vectors.stored':
    case 'vectors.deferred':
    case 'work.parked':
      return ['projector'];
    case 'content.erased':
      return ['embedder', 'projector'];
    case 'memory.forgotten':
    case 'memory.expired':
    case 'memory.archived':
    case 'memory.merged':
    case 'memory.linked':
    case 'memory.contradicted':
    case 'consolidation.completed':
      return ['projector'];
    case 'memory.restored':
    case 'act.undone':
    case 'feedback.given':
      return ['projector', 'consolidator'];
    case 'consent.changed':
    case 'consolidation.requested':
    case 'ingestion.completed':
      return ['consolidator'];
    case 'statement.remembered':
    case 'scratchpad.written':
    case 'memories.served':
    case 'consolidation.advanced':
      return [];
  }
}
