import type { Ingestion, Problem } from './types.js';

/** Whatever the client throws, but for an aborted signal's own reason. */
export class AnnalsError extends Error {
  override readonly name: string = 'AnnalsError';
}

/** The server refused or failed. The message is the problem's `detail`. */
export class ProblemError extends AnnalsError {
  override readonly name: string = 'ProblemError';
  readonly status: number;

  constructor(
    readonly problem: Problem,
    /** From `Retry-After`. */
    readonly retryAfterMs?: number,
  ) {
    super(problem.detail);
    this.status = problem.status;
  }
}

/** No whole reply came, so the request may or may not have been carried out. */
export class ConnectionError extends AnnalsError {
  override readonly name: string = 'ConnectionError';

  constructor(
    message: string,
    /** The system's, such as `ECONNREFUSED`. */
    readonly code?: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export class TimeoutError extends ConnectionError {
  override readonly name: string = 'TimeoutError';

  constructor(readonly timeoutMs: number) {
    super(`Annals did not answer within ${timeoutMs} ms (timeoutMs).`);
  }
}

/** A statement is stored, but is no memory yet. Do not send it again: follow its ingestion. */
export class UnfinishedError extends AnnalsError {
  override readonly name: string = 'UnfinishedError';

  constructor(readonly ingestion: Ingestion) {
    const causes = ingestion.errors.map(({ message }) => ` ${message}`).join('');
    super(
      `The statement is stored, but its ingestion ${ingestion.id} is ${ingestion.status} and has made no memory.${causes}`,
    );
  }
}
