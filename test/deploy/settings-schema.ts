import { z } from 'zod';
import { InboundTopic } from '#contracts';
import { Variables } from '#settings';

const SECRETS = [
  'ANNALS_ADMIN_KEY',
  'ANNALS_METRICS_KEY',
  'ANNALS_MASTER_KEY',
  'ANNALS_PREVIOUS_MASTER_KEY',
  'DATABASE_URL',
  'KAFKA_PASSWORD',
  'KAFKA_CA_FILE',
  'KAFKA_CERT_FILE',
  'KAFKA_KEY_FILE',
  'ELASTICSEARCH_API_KEY',
  'ELASTICSEARCH_PASSWORD',
  'ELASTICSEARCH_CA_FILE',
  'OPENAI_API_KEY',
  'ANNALS_EMBEDDING_API_KEY',
  'OTEL_EXPORTER_OTLP_HEADERS',
  'NODE_EXTRA_CA_CERTS',
] as const;

export const SECRET_NAMES = [...SECRETS, 'KAFKA_USERNAME', 'ELASTICSEARCH_USERNAME'] as const;

/** The chart sets these itself, or they are the command's or the embedded store's. */
const NOT_FOR_VALUES =
  /^ANNALS_(PORT|DATA_DIR|LEDGER_FILE|URL|API_KEY|(INGEST|RETRIEVER|PROJECTOR)_URL)$/;

const HttpUrl = z.string().regex(/^https?:\/\/\S+$/);

/** Where what YAML should hold is not simply what the variable is read into. */
const OWN_FORMS: Record<string, z.ZodType> = {
  ANNALS_HOST: z.enum(['0.0.0.0', '::']),
  ANNALS_MODEL_DIR: z.string().regex(/^\//),
  ANNALS_INBOUND_TOPICS: z.array(InboundTopic),
  OPENAI_BASE_URL: HttpUrl,
};

/** Annals' own settings, with their own ranges. */
export function settingsSchema() {
  const secrets: readonly string[] = SECRETS;
  const names = Object.entries(Variables.shape).filter(
    ([name]) => !secrets.includes(name) && !NOT_FOR_VALUES.test(name),
  );
  const properties = names.map(([name, variable]) => {
    const own = OWN_FORMS[name];
    const { $schema, ...schema } = z.toJSONSchema(own ?? variable, {
      io: own ? 'input' : 'output',
      target: 'draft-7',
      override: tidy,
    });
    return [name, schema];
  });
  return {
    type: 'object',
    properties: Object.fromEntries(properties),
    additionalProperties: false,
  };
}

/** Some defaults are this machine's, and Helm's validator reads only Go's regular expressions. */
export function tidy({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }) {
  delete jsonSchema.default;
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (jsonSchema.format === 'uri') jsonSchema.pattern = '^https?://\\S+$';
  delete jsonSchema.format;
}
