import { Issuer } from '#access';
import { openTransport } from '#bus';
import type { Observer } from '#runtime';
import { inspectIndex } from '#search';
import { counted } from '../print/text.js';
import { checked, failed, type Finding, ok, warning } from './finding.js';

const TIMEOUT_MS: number = 5000;

export async function checkKafka(observer: Observer): Promise<Finding[]> {
  const { kafka } = await openTransport(observer);
  if (!kafka) return [];
  const cure = 'Check KAFKA_BROKERS, and the KAFKA_ settings for TLS and SASL.';
  return checked('Kafka', cure, async () => {
    const existing = await kafka.listTopics();
    const { own, inbound } = kafka.topics;
    const missing = own.filter((topic) => !existing.includes(topic));
    return [
      missing.length === 0
        ? ok(`has all ${own.length} of Annals' topics`)
        : warning(`It lacks ${missing.join(', ')}.`, 'Run annals migrate, or start Annals.'),
      ...inbound
        .filter((topic) => !own.includes(topic) && !existing.includes(topic))
        .map((topic) => warning(`It lacks ${topic}.`, 'Make it, or mend ANNALS_INBOUND_TOPICS.')),
    ];
  });
}

export async function checkElasticsearch({ settings, logger }: Observer): Promise<Finding[]> {
  if (settings.ELASTICSEARCH_URL === undefined) return [];
  const cure = 'Check ELASTICSEARCH_URL, its login and ELASTICSEARCH_CA_FILE.';
  return checked('Elasticsearch', cure, async () => {
    const health = await inspectIndex(settings, logger);
    if (health === null) return [ok('answers, and the index is made at its first use')];
    if (health === 'green') return [ok('the index is green')];
    return health === 'yellow'
      ? [
          warning(
            'The index lacks replicas.',
            'Add a node, or lower ANNALS_INDEX_REPLICAS and rebuild.',
          ),
        ]
      : [failed('The index has lost shards.', 'Bring their node back, or run annals rebuild.')];
  });
}

export async function checkIssuer({ settings, logger }: Observer): Promise<Finding[]> {
  const cure = 'Check the ANNALS_OIDC_ settings. The issuer must be spelt as it spells itself.';
  return checked('OIDC', cure, async () => {
    const count = await Issuer.of(settings, logger)?.countKeys();
    if (count === 0) throw new Error('The issuer publishes no key.');
    return count === undefined ? [] : [ok(`the issuer has ${counted(count, 'key')}`)];
  });
}

export async function checkCollector({ settings }: Observer): Promise<Finding[]> {
  const { OTEL_EXPORTER_OTLP_ENDPOINT: url } = settings;
  if (url === undefined) return [];
  const cure = "Set OTEL_EXPORTER_OTLP_ENDPOINT to the collector's HTTP port.";
  const findings = await checked('traces', cure, async () => {
    const { status } = await fetch(`${url.replace(/\/$/, '')}/v1/traces`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ resourceSpans: [] }),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    // The exporter sends OTEL_EXPORTER_OTLP_HEADERS, and this does not.
    if (status >= 400 && status !== 401 && status !== 403) throw new Error(`It answers ${status}.`);
    return [ok('the collector answers')];
  });
  return findings.map((each) => (each.status === 'failed' ? { ...each, status: 'warning' } : each));
}
