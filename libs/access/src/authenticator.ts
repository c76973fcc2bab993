import type { IncomingHttpHeaders } from 'node:http';
import { Inject, Injectable } from '@nestjs/common';
import { Name } from '#contracts';
import { bearerOf, digestOf, isSecret, NO_VALID_KEY, Refusal, UNCHECKED_HEADER } from '#http';
import type { Log, Namespace, StoredKey } from '#log';
import { LOG, LOGGER, SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import type { Logger } from '#telemetry';
import { KEY_PREFIX } from './api-keys.js';
import type { Caller } from './caller.js';
import { grantIn } from './oidc/claims.js';
import { Issuer } from './oidc/issuer.js';

const stranger = (disbelief = new Refusal(401, NO_VALID_KEY)): Caller => ({
  actor: 'anonymous',
  grant: null,
  disbelief,
});

/** Finds who is calling, and the namespace that they name, in at most one statement. */
@Injectable()
export class Authenticator {
  private readonly issuer: Issuer | null;

  constructor(
    @Inject(LOG) private readonly log: Log,
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOGGER) logger: Logger,
  ) {
    this.issuer = Issuer.of(settings, logger);
  }

  async identify(
    headers: IncomingHttpHeaders,
    namespaceName: string | undefined,
  ): Promise<{ caller: Caller; namespace: Namespace | null }> {
    const token = bearerOf(headers);
    const name = Name.safeParse(namespaceName).data ?? null;
    const digest = token?.startsWith(KEY_PREFIX) ? digestOf(token).toString('hex') : null;
    const { namespace, apiKey } =
      name === null && digest === null
        ? { namespace: null, apiKey: null }
        : await this.log.directory.lookUp(name, digest);

    const { ANNALS_ADMIN_KEY: adminKey } = this.settings;
    if (adminKey === undefined) {
      const local = { actor: 'local', grant: 'everything' } as const;
      return { namespace, caller: UNCHECKED_HEADER in headers ? stranger() : local };
    }
    if (isSecret(token, adminKey))
      return { namespace, caller: { actor: 'admin', grant: 'everything' } };
    const caller = apiKey ? holderOf(apiKey, namespace) : await this.bearerOf(token, name);
    return { namespace, caller };
  }

  private async bearerOf(token: string | null, namespace: string | null): Promise<Caller> {
    if (!this.issuer || token?.split('.', 4).length !== 3) return stranger();
    try {
      const claims = await this.issuer.verify(token);
      return {
        actor: 'oidc',
        subject: claims.sub,
        grant: grantIn(namespace, claims, this.settings),
      };
    } catch (error) {
      if (error instanceof Refusal) return stranger(error);
      throw error;
    }
  }
}

function holderOf(key: StoredKey, namespace: Namespace | null): Caller {
  const { id: keyId, scopes, profiles, expires_at: expiresAt } = key;
  const holder = { actor: 'key', keyId, expiresAt, grant: null } as const;
  if (key.revoked_at !== null || (expiresAt !== null && expiresAt <= Date.now())) {
    const end = key.revoked_at === null ? 'expired' : 'been revoked';
    return { ...holder, disbelief: new Refusal(401, `This key has ${end}. Ask for another.`) };
  }
  if (namespace?.id !== key.namespace_id) return holder;
  const hasProfile =
    profiles && ((name: string) => profiles.includes(namespace.key.hash('profile', name)));
  return { ...holder, grant: { scopes, hasProfile } };
}
