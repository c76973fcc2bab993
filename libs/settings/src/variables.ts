import { availableParallelism, homedir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { accessVariables } from './access-variables.js';
import { elasticsearchVariables } from './elasticsearch-variables.js';
import { kafkaVariables } from './kafka-variables.js';
import { count, folder, httpUrl, list, seconds, text } from './kinds.js';

const KIB: number = 1024;
const MIB: number = 1024 * KIB;

/** Every environment variable that a service or a command reads. */
export const Variables = z.object({
  ANNALS_HOST: z.string().default('127.0.0.1'),
  ANNALS_PORT: count(7411, 0).pipe(z.number().max(65_535)),
  ANNALS_DATA_DIR: folder(join(homedir(), '.annals')),
  ANNALS_ADMIN_KEY: z
    .string()
    .regex(/^[!-~]+$/, 'must be printable ASCII with no spaces, to fit in a header')
    .optional(),
  ANNALS_MASTER_KEY: z
    .string()
    .min(32, 'must have at least 32 characters: make one with `openssl rand -base64 32`')
    .optional(),
  ANNALS_PREVIOUS_MASTER_KEY: text,
  ...accessVariables,
  ANNALS_LEDGER_FILE: text,
  ANNALS_RETENTION_SWEEP_SECONDS: seconds(21_600).pipe(z.number().min(1)),
  ANNALS_MAX_IMPORT_BYTES: count(1024 * MIB),
  ANNALS_URL: httpUrl.optional(),
  ANNALS_API_KEY: text,
  ANNALS_IDLE_SECONDS: seconds(600).pipe(z.number().min(1)),
  ANNALS_LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),

  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must be a URL that begins with postgres://')
    .optional(),
  ANNALS_DATABASE_POOL: count(10),
  ...kafkaVariables,
  ...elasticsearchVariables,

  ANNALS_INGEST_URL: list(httpUrl).optional(),
  ANNALS_RETRIEVER_URL: list(httpUrl).optional(),
  ANNALS_PROJECTOR_URL: list(httpUrl).optional(),
  OTEL_EXPORTER_OTLP_ENDPOINT: httpUrl.optional(),

  OPENAI_BASE_URL: text,
  OPENAI_API_KEY: text,
  ANNALS_LLM_MODEL: text,
  ANNALS_EXTRACTION_MODEL: text,
  ANNALS_VERIFICATION_MODEL: text,
  ANNALS_CLASSIFICATION_MODEL: text,
  ANNALS_QUERY_MODEL: text,
  ANNALS_SYNTHESIS_MODEL: text,
  ANNALS_LLM_TIMEOUT_SECONDS: seconds(120),
  ANNALS_LLM_MAX_OUTPUT_TOKENS: count(4096),
  ANNALS_LLM_CONCURRENCY: count(8),
  ANNALS_LLM_TEMPERATURE: z.coerce.number().min(0).max(2).optional(),
  ANNALS_LLM_STRUCTURED_OUTPUT: z
    .enum(['auto', 'json_schema', 'json_object', 'prompt'])
    .default('auto'),
  ANNALS_LLM_TOKEN_PARAMETER: z
    .enum(['auto', 'max_tokens', 'max_completion_tokens'])
    .default('auto'),

  ANNALS_EMBEDDING_MODEL: text,
  ANNALS_EMBEDDING_BASE_URL: httpUrl.optional(),
  ANNALS_EMBEDDING_API_KEY: text,
  ANNALS_EMBEDDING_WORKERS: count(Math.min(availableParallelism(), 4)),
  ANNALS_RERANK_MODEL: z.string().default('cross-encoder/ms-marco-MiniLM-L6-v2'),
  ANNALS_MODEL_DIR: folder(join(homedir(), '.cache', 'annals', 'models')),
  HF_ENDPOINT: httpUrl.default('https://huggingface.co'),

  ANNALS_EXTRACTION_GUIDANCE: text,
  ANNALS_CHUNK_CHARACTERS: count(10_000, 200),
  ANNALS_CHUNK_OVERLAP_MESSAGES: count(2, 0),
  ANNALS_CHUNKS_AT_ONCE: count(4),
  ANNALS_DETAIL_FROM_MESSAGES: count(9),
  ANNALS_GATHER_QUIET_SECONDS: seconds(30),
  ANNALS_GATHER_MAX_SECONDS: seconds(300),
  ANNALS_TASK_DAYS: count(7),
  ANNALS_WAIT_SECONDS: seconds(60),
  ANNALS_ATTEMPTS: count(6),
  ANNALS_BACKOFF_SECONDS: seconds(1),
  ANNALS_LEASE_SECONDS: seconds(15).pipe(z.number().min(1)),

  ANNALS_FUSION: z.enum(['sum', 'rrf']).default('sum'),
  ANNALS_HYPOTHESIS: z.enum(['model', 'always']).default('model'),
  ANNALS_CHANNEL_TIMEOUT_SECONDS: seconds(5),
  ANNALS_PASSAGE_CHARACTERS: count(1200, 100),
  ANNALS_INDEX_BYTES: count(512 * MIB),
  ANNALS_USAGE_DAYS: count(30),

  ANNALS_MAX_REQUEST_BYTES: count(16 * MIB),
  ANNALS_MAX_MESSAGES: count(5000),
  ANNALS_MAX_JSON_DEPTH: count(64),
  ANNALS_MAX_MESSAGE_BYTES: count(MIB),
  ANNALS_MAX_QUERY_BYTES: count(8 * KIB),
  ANNALS_MAX_NAME_CHARACTERS: count(256),
  ANNALS_MAX_METADATA_KEYS: count(32),
  ANNALS_MAX_METADATA_BYTES: count(8 * KIB),
  ANNALS_MAX_PAGE_ITEMS: count(1000),
});
export type Variables = z.infer<typeof Variables>;
