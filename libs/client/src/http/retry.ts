import { ConnectionError, ProblemError } from '../errors.js';

const FIRST_WAIT_MS: number = 250;
const LONGEST_BACKOFF_MS: number = 8000;
/** A caller would rather hear of a longer `Retry-After` than sit through it. */
const LONGEST_WAIT_MS: number = 30_000;

const PASSING_STATUSES: readonly number[] = [408, 500, 502, 503, 504];
const NEVER_CONNECTED: readonly unknown[] = [
  'ECONNREFUSED',
  'ENOTFOUND',
  'EAI_AGAIN',
  'UND_ERR_CONNECT_TIMEOUT',
];

/**
 * How long to wait after a failed attempt, counted from 0, or null to give up. What must not be done
 * twice is sent again only when it surely was not carried out.
 */
export function waitAfter(error: unknown, attempt: number, isRepeatable: boolean): number | null {
  // The jitter keeps clients that failed together from coming back together.
  const backoff =
    Math.min(FIRST_WAIT_MS * 2 ** attempt, LONGEST_BACKOFF_MS) * (1 - Math.random() / 2);
  if (error instanceof ConnectionError)
    return isRepeatable || NEVER_CONNECTED.includes(error.code) ? backoff : null;
  if (!(error instanceof ProblemError)) return null;
  const { status, retryAfterMs = 0 } = error;
  const mayPass = status === 429 || (isRepeatable && PASSING_STATUSES.includes(status));
  return mayPass && retryAfterMs <= LONGEST_WAIT_MS ? retryAfterMs + backoff : null;
}

/** The header is a number of seconds, or a date. */
export function retryAfterMs(header: string | null): number | undefined {
  if (header === null) return undefined;
  const ms = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(ms, 0);
}
