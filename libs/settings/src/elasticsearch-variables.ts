import { z } from 'zod';
import { count, fileText, httpUrl, list, seconds, text } from './kinds.js';

export const elasticsearchVariables = {
  ELASTICSEARCH_URL: list(httpUrl).optional(),
  ELASTICSEARCH_API_KEY: text,
  ELASTICSEARCH_USERNAME: text,
  ELASTICSEARCH_PASSWORD: text,
  ELASTICSEARCH_CA_FILE: fileText.optional(),
  ANNALS_INDEX_PREFIX: z
    .string()
    .regex(/^[a-z0-9][a-z0-9_-]{0,99}$/, 'must be lower-case letters, digits, - and _')
    .default('annals'),
  ANNALS_INDEX_SHARDS: count(4),
  ANNALS_INDEX_REPLICAS: count(1, 0),
  ANNALS_INDEX_CHECK_SECONDS: seconds(30).pipe(z.number().min(0.1)),
};
