import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { isLoopback, type Settings, SetupError } from '#settings';
import { Refusal } from './refusal.js';

/** The gateway could not vouch for the token, so a service that checks none must refuse it. */
export const UNCHECKED_HEADER: string = 'annals-unchecked';

/** The gateway asks only whether the request would be let in, before it takes a large body. */
export const PREFLIGHT_HEADER: string = 'annals-preflight';

export const NO_VALID_KEY: string =
  'Send a valid key as Authorization: Bearer KEY. The annals command reads ANNALS_API_KEY.';

export function checkListeningAddress({
  ANNALS_HOST: host,
  ANNALS_ADMIN_KEY: key,
}: Settings): void {
  if (key !== undefined || isLoopback(host)) return;
  throw new SetupError(
    `ANNALS_HOST: ${host} is not a loopback address, so anyone who can reach it could read every memory. Set ANNALS_ADMIN_KEY.`,
  );
}

export function bearerOf({ authorization = '' }: IncomingHttpHeaders): string | null {
  return /^Bearer +(\S+)$/i.exec(authorization)?.[1] ?? null;
}

export function isSecret(given: string | null, secret: string | undefined): boolean {
  if (given === null || secret === undefined) return false;
  return timingSafeEqual(digestOf(given), digestOf(secret));
}

export function digestOf(key: string): Buffer {
  return createHash('sha256').update(key).digest();
}

/** With no key, only these keep a web page from using the browser that it runs in to get here. */
export function foreignHeaderIn({ host = '', origin }: IncomingHttpHeaders): Refusal | null {
  const isLocal = (url: string): boolean => isLoopback(URL.parse(url)?.hostname ?? '');
  const field = !isLocal(`http://${host}`)
    ? 'Host'
    : origin !== undefined && !isLocal(origin)
      ? 'Origin'
      : null;
  if (field === null) return null;
  return Refusal.ofFields(403, {
    field,
    message: 'is not this machine. Set ANNALS_ADMIN_KEY to serve others',
  });
}
