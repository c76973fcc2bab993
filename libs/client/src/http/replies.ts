import { jsonIn } from '#wire';
import { AnnalsError, ProblemError } from '../errors.js';
import { isObject } from '../json.js';
import type { Problem } from '../types.js';
import { retryAfterMs } from './retry.js';

function notAnnals({ status }: Response): string {
  return `The reply (${status}) is not Annals'. Check the url (ANNALS_URL), and any proxy before it.`;
}

/** The server's replies are tested against the schemas from which their types are made. */
export async function readJson<Reply>(response: Response): Promise<Reply> {
  const isReply = (body: unknown): body is Reply => isObject(body);
  const body = jsonIn(await response.text());
  if (!isReply(body)) throw new AnnalsError(notAnnals(response));
  return body;
}

export function readStream(response: Response): Promise<ReadableStream<Uint8Array>> {
  if (response.body && response.headers.get('content-type')?.includes('ndjson'))
    return Promise.resolve(response.body);
  throw new AnnalsError(notAnnals(response));
}

/** A proxy's own page becomes a problem too, so that its status is handled alike. */
export async function readProblem(response: Response): Promise<ProblemError> {
  const { status, statusText: title, headers } = response;
  const body = jsonIn(await response.text());
  return new ProblemError(
    isProblem(body) ? body : { type: 'about:blank', title, status, detail: notAnnals(response) },
    retryAfterMs(headers.get('retry-after')),
  );
}

function isProblem(body: unknown): body is Problem {
  return isObject(body) && typeof body.detail === 'string' && typeof body.status === 'number';
}
