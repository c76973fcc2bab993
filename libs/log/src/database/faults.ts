import { QueryFailedError, QueryRunnerAlreadyReleasedError } from 'typeorm';

/** SQLSTATE classes that blame a statement's values: bad data, a constraint, a limit. */
const BLAMES_VALUES: RegExp = /^(22|23|54)/;

export class NoConnectionError extends Error {}

/** True when the database is away, full or set up wrongly, so that the same input may yet succeed. */
export function isDatabaseFault(error: unknown): boolean {
  if (error instanceof NoConnectionError || error instanceof QueryRunnerAlreadyReleasedError)
    return true;
  return (
    error instanceof QueryFailedError &&
    !BLAMES_VALUES.test('code' in error ? String(error.code) : '')
  );
}
