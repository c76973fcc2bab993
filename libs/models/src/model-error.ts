import type { Usage } from '#contracts';
import { cleanText, truncate } from '#domain';
import { NO_USAGE } from './usage.js';

/**
 * - `refused`: the model or its content filter declined this input.
 * - `cut-off`: the input or the reply did not fit; less input may.
 * - `unparseable`: the reply is not what was asked for.
 * - `rejected`: the server will not take the request: a wrong key, model or parameter.
 * - `unavailable`: no answer now; the same request may work later.
 */
export type ModelErrorKind = 'refused' | 'cut-off' | 'unparseable' | 'rejected' | 'unavailable';

const MAX_MESSAGE_LENGTH: number = 400;

export class ModelError extends Error {
  override readonly name: string = 'ModelError';
  readonly kind: ModelErrorKind;
  readonly permanent: boolean;
  /** What the failed attempt cost all the same. */
  readonly usage: Usage;

  constructor(kind: ModelErrorKind, message: string, usage: Usage = NO_USAGE) {
    super(cleanText(truncate(message, MAX_MESSAGE_LENGTH)).replace(/[\s\p{Cc}]+/gu, ' '));
    this.kind = kind;
    this.permanent = kind !== 'unavailable';
    this.usage = usage;
  }

  /** Whether other input might fare better, so that narrowing a batch is worth the calls. */
  get dependsOnInput(): boolean {
    return this.kind !== 'rejected' && this.kind !== 'unavailable';
  }

  withUsage(usage: Usage): ModelError {
    return new ModelError(this.kind, this.message, usage);
  }
}

/** An error's message with its causes: "fetch failed" alone tells nobody anything. */
export function describeError(error: unknown, depth: number = 3): string {
  if (!(error instanceof Error)) return String(error);
  const own = error.message || ('code' in error ? String(error.code) : error.name);
  if (error.cause === undefined || depth === 0) return own;
  return `${own.replace(/\.$/, '')}: ${describeError(error.cause, depth - 1)}`;
}
