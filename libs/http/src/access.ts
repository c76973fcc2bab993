import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { isLoopback, type Settings, SetupError } from '#settings';
import { Refusal } from './refusal.js';

/** Probes and the API's description hold nothing of any profile. */
const OPEN_ROUTES: RegExp = /^\/(livez$|healthz$|readyz$|(open|async)api\.json$|docs($|\/))/;

export function checkListeningAddress({
  ANNALS_HOST: host,
  ANNALS_ADMIN_KEY: key,
}: Settings): void {
  if (key !== undefined || isLoopback(host)) return;
  throw new SetupError(
    `ANNALS_HOST: ${host} is not a loopback address, so anyone who can reach it could read every memory. Set ANNALS_ADMIN_KEY.`,
  );
}

/** `route` is the pattern that matched, never the URL as sent. Null lets the request in. */
export function refusalOf(
  headers: IncomingHttpHeaders,
  route: string,
  adminKey: string | undefined,
): Refusal | null {
  if (adminKey === undefined) return foreignHeaderIn(headers);
  if (OPEN_ROUTES.test(route)) return null;
  const [, given] = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '') ?? [];
  if (given !== undefined && timingSafeEqual(digestOf(given), digestOf(adminKey))) return null;
  return new Refusal(
    401,
    'Send a valid key as Authorization: Bearer KEY. The annals command reads ANNALS_API_KEY.',
  );
}

/** With no key, only these keep a web page from using the browser that it runs in to get here. */
function foreignHeaderIn({ host = '', origin }: IncomingHttpHeaders): Refusal | null {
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

function digestOf(key: string): Buffer {
  return createHash('sha256').update(key).digest();
}
