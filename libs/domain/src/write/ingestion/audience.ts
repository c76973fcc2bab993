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
    case 'consent.changed':
    case 'feedback.given':
    case 'statement.remembered':
    case 'ingestion.completed':
      return [];
  }
}
