/** Series, without the `annals_` and the job's labels, and their values a minute apart. */
export type Series = Record<string, string>;

export const MINUTES = 90;

const steady = (value: number) => `${value}+0x${MINUTES}`;
const rising = (aMinute: number) => `0+${aMinute}x${MINUTES}`;
const spike = (value: number) => `0+0x${MINUTES - 2} ${value} ${value}`;

/** A gauge of the whole store, as two replicas report it. */
const twice = (name: string, values: string, labels = ''): Series => ({
  [`${name}{instance="a"${labels}}`]: values,
  [`${name}{instance="b"${labels}}`]: values,
});

const requests = (labels: string) => `http_request_seconds_count{${labels}}`;
const recalls = (component: string) =>
  requests(`component="${component}",route="/v1/profiles/:profile/recall"`);

/** Of a hundred a minute, so many are bad. */
const share = (name: string, good: string, bad: string) => (count: number) => ({
  [`${name}{${good}}`]: rising(100 - count),
  [`${name}{${bad}}`]: rising(count),
});

const errors = share(
  'http_request_seconds_count',
  'route="/x",status="404"',
  'route="/x",status="503"',
);
const probes = (component: string) =>
  share(
    'http_request_seconds_count',
    `component="${component}",route="/readyz",status="200"`,
    `component="${component}",route="/readyz",status="503"`,
  );
const steps = share('stage_step_seconds_count', 'outcome="postponed"', 'outcome="failed"');
const verdicts = share('verdicts_total', 'outcome="pass"', 'outcome="drop"');
const calls = share('model_call_seconds_count', 'outcome="ok"', 'outcome="unavailable"');

const searches = (slow: number) => ({
  'recall_channel_seconds_bucket{channel="text",le="0.5"}': rising(100 - slow),
  'recall_channel_seconds_bucket{channel="text",le="1"}': rising(100),
  'recall_channel_seconds_bucket{channel="text",le="+Inf"}': rising(100),
});

const degraded = (count: number) => ({
  'recall_degraded_total{part="search"}': rising(count),
  [recalls('retriever')]: rising(100),
  [recalls('gateway')]: rising(100),
});

const REJECTED = 'inbound_records_total{outcome="rejected"}';
const A = 'up{component="verifier",instance="a"}';
const B = 'up{component="verifier",instance="b"}';
const GONE = '1+0x30 stale';

/** For each alert, histories at whose end it fires once, and near misses where it does not. */
export const CASES: Record<string, { fires: Series[]; quiet: Series[] }> = {
  AnnalsNotScraped: { fires: [{ [A]: GONE }], quiet: [{ [A]: steady(0) }] },
  AnnalsServiceDown: {
    fires: [{ [A]: steady(0), [B]: steady(0) }, { [A]: GONE }],
    quiet: [
      { [A]: steady(0), [B]: steady(1) },
      { [A]: GONE, [B]: steady(1) },
    ],
  },
  AnnalsTargetDown: {
    fires: [{ [A]: steady(0), [B]: steady(1) }],
    quiet: [{ [A]: `1+0x${MINUTES - 2} 0 0` }],
  },
  AnnalsRequestErrors: { fires: [errors(6)], quiet: [errors(4), probes('ingest')(100)] },
  AnnalsDatabaseUnreachable: {
    fires: [probes('ingest')(60)],
    quiet: [probes('ingest')(40), probes('gateway')(100)],
  },
  AnnalsBacklog: {
    fires: [twice('due_profiles', steady(1100), ',stage="verifier"')],
    quiet: [twice('due_profiles', steady(900)), twice('due_profiles', spike(9000))],
  },
  AnnalsIngestionStuck: {
    fires: [twice('oldest_pending_seconds', rising(60))],
    quiet: [twice('oldest_pending_seconds', steady(800))],
  },
  AnnalsParkedWork: {
    fires: [twice('failed_work', steady(1))],
    quiet: [twice('failed_work', steady(0)), twice('failed_work', spike(5))],
  },
  AnnalsStepsFailing: { fires: [steps(11)], quiet: [steps(9)] },
  AnnalsOutboxBacklog: {
    fires: [twice('outbox_rows', rising(20))],
    quiet: [twice('outbox_rows', steady(900)), twice('outbox_rows', spike(9000))],
  },
  AnnalsConsumerLag: {
    fires: [twice('consumer_lag_records', steady(11_000), ',topic="t"')],
    quiet: [twice('consumer_lag_records', steady(9000), ',topic="t"')],
  },
  AnnalsRecordsRejected: {
    fires: [{ [REJECTED]: rising(1) }, { [REJECTED]: `_x${MINUTES - 4} 1+0x4` }],
    quiet: [{ [REJECTED]: steady(7), 'inbound_records_total{outcome="ignored"}': rising(9) }],
  },
  AnnalsVerifierDropsMost: {
    fires: [verdicts(60)],
    quiet: [verdicts(40), { 'verdicts_total{outcome="drop"}': rising(1) }],
  },
  AnnalsModelErrors: { fires: [calls(25)], quiet: [calls(15)] },
  AnnalsModelTokens: {
    fires: [twice('model_tokens_total', rising(100_000))],
    quiet: [twice('model_tokens_total', rising(50_000))],
  },
  AnnalsEmbedderDown: {
    fires: [
      { 'embedder_ready{component="retriever"}': steady(0) },
      { 'embedder_ready{}': steady(0) },
    ],
    quiet: [
      {
        'embedder_ready{component="retriever"}': steady(1),
        'embedder_ready{component="verifier"}': steady(0),
      },
    ],
  },
  AnnalsIndexDrift: {
    fires: [twice('index_drift_documents', '0+0x8 3 '.repeat(9) + '0')],
    quiet: [twice('index_drift_documents', '0+0x60 300 0+0x30')],
  },
  AnnalsRecallSlow: { fires: [searches(10)], quiet: [searches(2)] },
  AnnalsRecallDegraded: { fires: [degraded(6)], quiet: [degraded(4)] },
};
