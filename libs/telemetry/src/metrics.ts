import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import {
  CONTRADICTIONS,
  type Decision,
  type Event,
  type Feedback,
  NO_CONTRADICTION,
} from '#contracts';

const SECONDS: number[] = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60];
const TOKENS: number[] = [50, 100, 200, 400, 800, 1600, 3200, 6400, 12_800, 25_600];

export const METRICS_TYPE: string = Registry.PROMETHEUS_CONTENT_TYPE;

/** Labels hold kinds only: never a name, an id or anything else that a caller wrote. */
export class Metrics {
  readonly registry: Registry = new Registry();

  readonly requests = this.histogram(
    'http_request_seconds',
    'Requests',
    'method',
    'route',
    'status',
  );
  readonly messages = this.counter('messages_total', 'Messages sent to ingest', 'outcome');
  readonly events = this.counter('events_total', 'Events appended to the log', 'type');
  readonly verdicts = this.counter('verdicts_total', 'Verdicts on candidates', 'outcome', 'check');
  readonly steps = this.histogram('stage_step_seconds', 'Steps of a stage', 'stage', 'outcome');
  readonly modelCalls = this.histogram(
    'model_call_seconds',
    'Chat calls',
    'model',
    'prompt',
    'outcome',
  );
  readonly modelTokens = this.counter('model_tokens_total', 'Chat tokens', 'model', 'direction');
  readonly recallParts = this.histogram('recall_seconds', 'Parts of a recall', 'part');
  readonly recallChannels = this.histogram('recall_channel_seconds', 'Its searches', 'channel');
  readonly inbound = this.counter('inbound_records_total', 'Records from Kafka', 'outcome');
  readonly degraded = this.counter('recall_degraded_total', 'Parts that a recall lacked', 'part');
  readonly results = this.counter('feedback_results_total', 'Results reported on', 'state');
  readonly episodes = this.counter('episodes_total', 'Episodes ended', 'outcome', 'after');
  readonly episodeTokens = new Histogram({
    name: 'annals_episode_tokens',
    help: "Tokens in the results of an episode's recalls",
    buckets: TOKENS,
    registers: [this.registry],
  });
  readonly contradictions = this.counter('contradictions_total', 'Memories contradicted');
  readonly decisions = this.counter(
    'controller_decisions_total',
    "The controller's choices",
    'point',
    'action',
    'acted',
  );

  readonly dueProfiles = this.gauge('due_profiles', 'Profiles with work for a stage', 'stage');
  readonly pendingIngestions = this.gauge('pending_ingestions', 'Ingestions that have not ended');
  readonly oldestPending = this.gauge('oldest_pending_seconds', 'Age of the oldest of those');
  readonly failedWork = this.gauge('failed_work', 'Parked or failed work that awaits a retry');
  readonly outboxRows = this.gauge('outbox_rows', 'Commits that the relay has yet to publish');
  readonly consumerLag = this.gauge('consumer_lag_records', 'Records not yet taken', 'topic');
  readonly indexDrift = this.gauge('index_drift_documents', 'Index against store, in a sample');
  readonly indexBuilding = this.gauge('index_building', '1 while a new search index is built');
  readonly embedderReady = this.gauge('embedder_ready', '1 while the embedding model answers');

  constructor() {
    collectDefaultMetrics({ register: this.registry });
  }

  countEvents(events: readonly Event[]): void {
    for (const { type, data } of events) {
      this.events.inc({ type });
      if (type === 'feedback.given') this.countFeedback(data);
      const reason = 'reason' in data ? data.reason : null;
      if (CONTRADICTIONS.includes(type) && !NO_CONTRADICTION.includes(reason ?? ''))
        this.contradictions.inc();
      if (type === 'ingestion.accepted') {
        for (const outcome of ['accepted', 'duplicates', 'skipped'] as const) {
          this.messages.inc({ outcome }, data[outcome]);
        }
      }
      if (type === 'candidates.verified') {
        for (const { outcome, check } of data.verdicts)
          this.verdicts.inc({ outcome, check: check ?? 'none' });
      }
    }
  }

  countDecisions(decisions: readonly Decision[]): void {
    for (const { point, proposed, acted } of decisions)
      if (proposed) this.decisions.inc({ point, action: proposed.action, acted: String(acted) });
  }

  private countFeedback({ counted, outcome, ended }: Feedback): void {
    for (const state of ['retrieved', 'used'] as const) this.results.inc({ state }, counted[state]);
    if (!ended || outcome === null) return;
    this.episodes.inc({ outcome, after: ended.followsFailure ? 'failure' : 'other' });
    this.episodeTokens.observe(ended.tokens);
  }

  private counter<Label extends string>(
    name: string,
    help: string,
    ...labelNames: Label[]
  ): Counter<Label> {
    return new Counter({ name: `annals_${name}`, help, labelNames, registers: [this.registry] });
  }

  private gauge<Label extends string>(
    name: string,
    help: string,
    ...labelNames: Label[]
  ): Gauge<Label> {
    const gauge = new Gauge({
      name: `annals_${name}`,
      help,
      labelNames,
      registers: [this.registry],
    });
    // A service that never measures it must not report a zero.
    gauge.remove({});
    return gauge;
  }

  private histogram<Label extends string>(
    name: string,
    help: string,
    ...labelNames: Label[]
  ): Histogram<Label> {
    const registers = [this.registry];
    return new Histogram({ name: `annals_${name}`, help, labelNames, buckets: SECONDS, registers });
  }
}
