import type { IncomingHttpHeaders } from 'node:http';
import { bearerOf, isSecret, UNCHECKED_HEADER } from '#http';
import type { Settings } from '#settings';

/** The gateway has no database, so the services judge a token. One that judges none must refuse it. */
export function credentialsOf(
  headers: IncomingHttpHeaders,
  { ANNALS_ADMIN_KEY: adminKey }: Settings,
): Record<string, string | undefined> {
  const isVouchedFor = adminKey === undefined || isSecret(bearerOf(headers), adminKey);
  return {
    authorization: headers.authorization,
    [UNCHECKED_HEADER]: isVouchedFor ? undefined : '1',
  };
}
