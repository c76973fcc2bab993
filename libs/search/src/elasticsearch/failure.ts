import { z } from 'zod';
import { messageOf } from '#telemetry';
import { SearchError } from '../port.js';

/** The server cannot be reached, or serves nothing to this login. */
export class OutageError extends SearchError {}

/** The index or alias is not there, as when a rebuild has just replaced it. */
export class IndexGoneError extends SearchError {}

const OUTAGE_STATUSES: ReadonlySet<number> = new Set([401, 502, 503, 504]);
const GONE: ReadonlySet<string> = new Set([
  'index_not_found_exception',
  'aliases_not_found_exception',
]);

const Cause = z.object({ type: z.string(), reason: z.string().nullish() });
const Refused = z.object({
  meta: z.object({ statusCode: z.number().min(300), body: z.unknown() }),
});
const Explained = z.object({ error: Cause });

/** The client's own errors carry the whole request, which must not reach a log. */
export function failureOf(error: unknown): SearchError {
  const reply = Refused.safeParse(error).data?.meta;
  if (!reply) return new OutageError(`Elasticsearch cannot be reached: ${messageOf(error)}`);
  const cause = Explained.safeParse(reply.body).data?.error ?? {
    type: `status ${reply.statusCode}`,
  };
  const refusal = refusalOf(cause);
  return OUTAGE_STATUSES.has(reply.statusCode) ? new OutageError(refusal.message) : refusal;
}

/** Also for a failure inside a reply that succeeded: an item's, a search's or a shard's. */
export function refusalOf({ type, reason }: z.infer<typeof Cause>): SearchError {
  const message = `Elasticsearch refused: ${type}${reason ? `, ${reason}` : ''}`;
  return GONE.has(type) ? new IndexGoneError(message) : new SearchError(message);
}
