import kafkajs, { type Kafka, type KafkaConfig } from 'kafkajs';
import type { Settings } from '#settings';
import { calmIdleTimer } from './calm-idle-timer.js';
import { registerCodecs } from './codecs.js';

const LEADERLESS: RegExp = /^(LEADER_NOT_AVAILABLE|NOT_LEADER_FOR_|UNKNOWN_TOPIC_OR_)/;

registerCodecs();
calmIdleTimer();

/** Whoever uses it tries again for as long as it takes, so kafkajs gives up soon. */
export function kafkaClient(settings: Settings): Kafka {
  const sessionMs = settings.KAFKA_SESSION_SECONDS * 1000;
  return new kafkajs.Kafka({
    clientId: 'annals',
    brokers: settings.KAFKA_BROKERS ?? [],
    ssl: tlsOf(settings),
    sasl: saslOf(settings),
    connectionTimeout: sessionMs,
    requestTimeout: sessionMs + 5000,
    retry: { retries: 2, initialRetryTime: 100, maxRetryTime: 1000 },
    // Its lines quote handlers' errors, and each failure reaches Annals' own log anyway.
    logLevel: kafkajs.logLevel.NOTHING,
  });
}

function tlsOf(settings: Settings): KafkaConfig['ssl'] {
  const { KAFKA_CA_FILE: ca, KAFKA_CERT_FILE: cert, KAFKA_KEY_FILE: key } = settings;
  return (settings.KAFKA_TLS || ca !== undefined || cert !== undefined) && { ca, cert, key };
}

function saslOf(settings: Settings): KafkaConfig['sasl'] {
  const { KAFKA_SASL_MECHANISM: mechanism, KAFKA_USERNAME = '', KAFKA_PASSWORD = '' } = settings;
  const login = { username: KAFKA_USERNAME, password: KAFKA_PASSWORD };
  // kafkajs types each mechanism apart.
  if (mechanism === 'plain') return { mechanism, ...login };
  if (mechanism === 'scram-sha-256') return { mechanism, ...login };
  return mechanism && { mechanism, ...login };
}

/** kafkajs wraps an error once for each layer that retried it. */
export function rootCauseOf(error: unknown): unknown {
  if (!(error instanceof Error)) return error;
  const inner: unknown =
    'errors' in error && Array.isArray(error.errors) ? error.errors[0] : error.cause;
  return inner === undefined ? error : rootCauseOf(inner);
}

export function awaitsLeader(error: unknown): boolean {
  const cause = rootCauseOf(error);
  return cause instanceof Error && 'type' in cause && LEADERLESS.test(String(cause.type));
}
