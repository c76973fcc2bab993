import type { ProviderFailure } from '../provider/provider-failure.js';

export type StructuredOutput = 'json_schema' | 'json_object' | 'prompt';
export type TokenParameter = 'max_tokens' | 'max_completion_tokens';

export interface DialectOptions {
  readonly maxOutputTokens: number;
  readonly temperature?: number | undefined;
  readonly structuredOutput: StructuredOutput | 'auto';
  readonly tokenParameter: TokenParameter | 'auto';
}

/** How one server wants to be asked. Learned from its errors, never from the model's name. */
export interface Dialect {
  readonly output: StructuredOutput;
  readonly schemaBounds: boolean;
  readonly tokenParameter: TokenParameter;
  readonly maxOutputTokens: number;
  readonly temperature: number | undefined;
  /** It has given a valid reply, so a vague failure is no reason to leave it. */
  readonly proven: boolean;
}

const LEAST_OUTPUT_TOKENS: number = 256;
const NAMES_TOKENS: RegExp = /max_(?:completion_|new_)?tokens/i;
const TOO_HIGH: RegExp = /too (?:large|high)|at most|(?:less|greater) than|exceed|range|<=|> \d/i;
const NAMES_BOUNDS: RegExp = /maxItems|maxLength|invalid schema|repetitions/i;
const NAMES_FORMAT: RegExp =
  /response[_ ]format|json[_ ](?:object|mode)|schema|structured|grammar/i;

export function firstDialect(options: DialectOptions): Dialect {
  return {
    output: options.structuredOutput === 'auto' ? 'json_schema' : options.structuredOutput,
    schemaBounds: true,
    tokenParameter: options.tokenParameter === 'auto' ? 'max_tokens' : options.tokenParameter,
    maxOutputTokens: options.maxOutputTokens,
    temperature: options.temperature,
    proven: false,
  };
}

/** What to try after an error status, if anything. Every step gives something up, so they end. */
export function afterFailure(
  dialect: Dialect,
  failure: ProviderFailure,
  options: DialectOptions,
): Dialect | undefined {
  const { message, status, badRequest } = failure;
  if (!badRequest && status !== 500 && status !== 501) return undefined;

  if (dialect.temperature !== undefined && /temperature/i.test(message)) {
    return { ...dialect, temperature: undefined };
  }
  if (NAMES_TOKENS.test(message) && TOO_HIGH.test(message)) {
    const maxOutputTokens = dialect.maxOutputTokens >> 1;
    return maxOutputTokens >= LEAST_OUTPUT_TOKENS ? { ...dialect, maxOutputTokens } : undefined;
  }
  if (failure.tooLarge || failure.kind === 'refused') return undefined;
  if (NAMES_TOKENS.test(message)) {
    const mayRename = options.tokenParameter === 'auto' && dialect.tokenParameter === 'max_tokens';
    return mayRename ? { ...dialect, tokenParameter: 'max_completion_tokens' } : undefined;
  }
  if (dialect.output === 'json_schema' && dialect.schemaBounds && NAMES_BOUNDS.test(message)) {
    return { ...dialect, schemaBounds: false };
  }
  const suspect = NAMES_FORMAT.test(message) || (badRequest && !dialect.proven);
  return suspect ? looserOutput(dialect, options) : undefined;
}

/** A server may accept a format and then ignore it, which only its replies show. */
export function afterGarbledReply(dialect: Dialect, options: DialectOptions): Dialect | undefined {
  return dialect.proven ? undefined : looserOutput(dialect, options);
}

function looserOutput(dialect: Dialect, options: DialectOptions): Dialect | undefined {
  if (options.structuredOutput !== 'auto' || dialect.output === 'prompt') return undefined;
  const output = dialect.output === 'json_schema' ? 'json_object' : 'prompt';
  return { ...dialect, output, proven: false };
}
