import { STATUS_CODES } from 'node:http';
import type { Problem } from '#contracts';

export interface FieldError {
  readonly field: string;
  readonly message: string;
}

/** A request that is turned down. Its message names the cause and the cure, and is sent as it is. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    detail: string,
    readonly errors?: readonly FieldError[],
    readonly retryAfterSeconds?: number,
  ) {
    super(detail);
  }

  static ofFields(status: number, ...errors: FieldError[]): Refusal {
    return new Refusal(
      status,
      errors.map(({ field, message }) => `${field}: ${message}`).join('; '),
      errors,
    );
  }

  /** A quota frees no room by itself, so its `Retry-After` only keeps a client from hammering. */
  static overQuota(setting: string, limit: number | null, unit: string): Refusal {
    const detail = `This would take the namespace over its quota of ${String(limit)} ${unit} (limits.${setting}). Erase some, or have it raised.`;
    return new Refusal(429, detail, undefined, 60);
  }

  static notFound(what: string): Refusal {
    return new Refusal(
      404,
      `This profile has no such ${what}. Check the id and the profile's name.`,
    );
  }

  toProblem(): Problem {
    const { status, message: detail, errors } = this;
    const title = STATUS_CODES[status] ?? 'Error';
    return { type: 'about:blank', title, status, detail, ...(errors && { errors: [...errors] }) };
  }
}
