import { randomBytes } from 'node:crypto';
import type { ProfileId } from '#contracts';
import type { Namespace } from '#log';

const SEAL_DIGITS: number = 8;
const SESSION_DIGITS: number = 7;

export interface Asked {
  readonly name: string;
  /** Null if there was no such profile, or it had not consented. */
  readonly id: ProfileId | null;
}

/**
 * A version 7 UUID that ends in a keyed hash of the profile that was asked. A recall's record is
 * written after its reply, so only the id itself can tell one that is on its way from a wrong one.
 */
export function newRecallId(
  namespace: Namespace,
  asked: Asked,
  now: number,
  session?: string,
): string {
  const time = now.toString(16).padStart(12, '0');
  // Where there is no profile there will be no record, so the id has to remember the session too.
  const mark =
    asked.id === null && session !== undefined ? sessionMark(namespace, time, session) : '';
  const random = (randomBytes(5).toString('hex') + mark).slice(-10);
  const start = `${time.slice(0, 8)}-${time.slice(8)}-7${random.slice(0, 3)}-8${random.slice(3, 6)}-${random.slice(6)}`;
  return sealed(namespace, asked, start);
}

/** When that profile served the recall. Null if it did not. */
export function servedAt(namespace: Namespace, asked: Asked, recallId: string): number | null {
  if (sealed(namespace, asked, recallId.slice(0, -SEAL_DIGITS)) !== recallId) return null;
  return parseInt(recallId.slice(0, 8) + recallId.slice(9, 13), 16);
}

/** Whether a recall that found no profile was of this session. */
export function isOfSession(namespace: Namespace, recallId: string, session: string): boolean {
  const digits = recallId.replaceAll('-', '');
  const mark = digits.slice(17, -SEAL_DIGITS);
  return mark === sessionMark(namespace, digits.slice(0, 12), session);
}

/** Stands for a result in the record of a profile that may not keep another's ids. */
export function servedMark({ key }: Namespace, id: string): string {
  return key.hash('served', id).slice(0, SEAL_DIGITS);
}

function sessionMark({ key }: Namespace, time: string, session: string): string {
  return key.hash('session of a recall', time, session).slice(0, SESSION_DIGITS);
}

function sealed({ key }: Namespace, { name, id }: Asked, start: string): string {
  return start + key.hash('recall', name, id, start).slice(0, SEAL_DIGITS);
}
