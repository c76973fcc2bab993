import { type ArgumentMetadata, StandardSchemaValidationPipe } from '@nestjs/common';
import type { z } from 'zod';
import { truncate } from '#domain';
import { type FieldError, Refusal } from './refusal.js';
import { visits } from './visit.js';

const MAX_ERRORS: number = 10;
const MAX_LENGTH: number = 300;

interface Issue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

export class ValidationPipe extends StandardSchemaValidationPipe {
  constructor() {
    super({
      exceptionFactory: refusalOf,
    });
  }

  override async transform<Value>(value: Value, metadata: ArgumentMetadata): Promise<Value> {
    const valid = await super.transform(value, metadata);
    const visit = typeof value === 'object' && value !== null && visits.get(value);
    if (visit && valid instanceof Object) visits.set(valid, visit);
    return valid;
  }

  /** Nest would silently delete a metadata key such as `constructor`. zod builds fresh objects. */
  protected override stripProtoKeys(): void {
    // Nothing is stripped.
  }
}

/** The pipe's check, for what does not come by HTTP. */
export function validated<Parsed>(schema: z.ZodType<Parsed>, value: unknown): Parsed {
  const { success, data, error } = schema.safeParse(value);
  if (!success) throw refusalOf(error.issues);
  return data;
}

function refusalOf(issues: readonly Issue[]): Refusal {
  return Refusal.ofFields(400, ...issues.flatMap(errorsOf).slice(0, MAX_ERRORS));
}

function errorsOf(issue: Issue): FieldError[] {
  const path = (issue.path ?? []).map((step) => String(typeof step === 'object' ? step.key : step));
  const fieldOf = (steps: readonly string[]): string =>
    truncate(steps.join('.') || 'body', MAX_LENGTH);
  if ('keys' in issue && Array.isArray(issue.keys)) {
    const message = 'is not known here: check its spelling against /docs, or leave it out';
    return issue.keys
      .slice(0, MAX_ERRORS)
      .map((key) => ({ field: fieldOf([...path, String(key)]), message }));
  }
  return [{ field: fieldOf(path), message: truncate(issue.message, MAX_LENGTH) }];
}
