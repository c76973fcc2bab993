import { z } from 'zod';
import { InboundTopic, TopicName } from '#contracts';
import { count, fileText, flag, list, seconds, text } from './kinds.js';

const broker = z.string().regex(/^[^\s/]+:\d{1,5}$/, 'must be host:port, with commas between');

const json = z.string().transform((source, context): unknown => {
  try {
    return JSON.parse(source);
  } catch {
    context.addIssue('must be JSON');
    return z.NEVER;
  }
});

export const kafkaVariables = {
  KAFKA_BROKERS: list(broker).optional(),
  KAFKA_TLS: flag(false),
  KAFKA_CA_FILE: fileText.optional(),
  KAFKA_CERT_FILE: fileText.optional(),
  KAFKA_KEY_FILE: fileText.optional(),
  KAFKA_SASL_MECHANISM: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['plain', 'scram-sha-256', 'scram-sha-512']))
    .optional(),
  KAFKA_USERNAME: text,
  KAFKA_PASSWORD: text,
  KAFKA_SESSION_SECONDS: seconds(10).pipe(z.number().min(6)),
  ANNALS_TOPIC_PREFIX: TopicName.max(200).default('annals'),
  ANNALS_TOPIC_PARTITIONS: count(12),
  ANNALS_TOPIC_REPLICAS: z.coerce.number().int().min(1).optional(),
  ANNALS_INBOUND_TOPICS: json.pipe(z.array(InboundTopic)).default([]),
  ANNALS_INBOUND_BACKLOG: count(10_000),
  ANNALS_ANALYTICS_METADATA: list(z.string().min(1)).default([]),
};
