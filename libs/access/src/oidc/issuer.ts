import { createRemoteJWKSet, errors, type JWTPayload, jwtVerify, type JWTVerifyGetKey } from 'jose';
import { z } from 'zod';
import { Refusal } from '#http';
import { type Settings, SetupError } from '#settings';
import type { Logger } from '#telemetry';

/** Public-key signatures only: with a shared secret, whoever can check a token can forge one. */
const ALGORITHMS: string[] = [
  ...['RS', 'PS', 'ES'].flatMap((family) => [256, 384, 512].map((bits) => `${family}${bits}`)),
  'EdDSA',
  'Ed25519',
];
const TIMEOUT_MS: number = 5000;
/** Tokens with unknown keys send Annals to the issuer no more often than this. */
const COOLDOWN_MS: number = 5000;
const CLOCK_SKEW_SECONDS: number = 5;

const HttpUrl = z.url({ protocol: /^https?$/ });

/** An OpenID Connect provider. It is not asked for anything until the first token comes. */
export class Issuer {
  private keys: Promise<JWTVerifyGetKey> | null = null;

  private constructor(
    private readonly name: string,
    private readonly settings: Settings,
    private readonly logger: Logger,
  ) {}

  static of(settings: Settings, logger: Logger): Issuer | null {
    const { ANNALS_OIDC_ISSUER: name, ANNALS_OIDC_JWKS_URL: keysUrl } = settings;
    const audience = settings.ANNALS_OIDC_AUDIENCE;
    if ((name ?? keysUrl ?? audience) === undefined) return null;
    if (name === undefined || audience === undefined)
      throw new SetupError('OIDC needs both ANNALS_OIDC_ISSUER and ANNALS_OIDC_AUDIENCE.');
    if (settings.ANNALS_ADMIN_KEY === undefined)
      throw new SetupError(
        'ANNALS_OIDC_ISSUER: no token is checked until ANNALS_ADMIN_KEY is set.',
      );
    if (keysUrl === undefined && !HttpUrl.safeParse(name).success)
      throw new SetupError('ANNALS_OIDC_ISSUER: must be a URL, or else set ANNALS_OIDC_JWKS_URL.');
    return new Issuer(name, settings, logger);
  }

  /** Throws a 401 for a bad token, and a 503 when there is no telling. */
  async verify(token: string): Promise<JWTPayload & { sub: string }> {
    try {
      const { payload } = await jwtVerify(token, this.keyFor, {
        issuer: this.name,
        audience: this.settings.ANNALS_OIDC_AUDIENCE,
        algorithms: ALGORITHMS,
        requiredClaims: ['exp'],
        clockTolerance: CLOCK_SKEW_SECONDS,
      });
      const { sub } = payload;
      if (typeof sub === 'string' && sub !== '') return { ...payload, sub };
      throw new Refusal(401, 'The token has no subject, so the audit trail could not name it.');
    } catch (error) {
      throw error instanceof Refusal ? error : new Refusal(401, `The token ${faultOf(error)}.`);
    }
  }

  async countKeys(): Promise<number> {
    const keys = await this.findKeys();
    await keys.reload();
    return keys.jwks()?.keys.length ?? 0;
  }

  private readonly keyFor: JWTVerifyGetKey = async (header, token) => {
    try {
      this.keys ??= this.findKeys().catch((error: unknown) => {
        this.keys = null;
        throw error;
      });
      return await (
        await this.keys
      )(header, token);
    } catch (error) {
      if (error instanceof errors.JWKSNoMatchingKey) throw error;
      if (error instanceof errors.JWKSMultipleMatchingKeys) throw error;
      this.logger.warn({ error }, "The OIDC issuer's keys cannot be fetched");
      throw new Refusal(503, "The token cannot be checked: its issuer's keys cannot be fetched.");
    }
  };

  private async findKeys(): Promise<ReturnType<typeof createRemoteJWKSet>> {
    const cacheMaxAge = this.settings.ANNALS_OIDC_JWKS_SECONDS * 1000;
    return createRemoteJWKSet(
      new URL(this.settings.ANNALS_OIDC_JWKS_URL ?? (await this.discover())),
      {
        cacheMaxAge,
        cooldownDuration: Math.min(COOLDOWN_MS, cacheMaxAge),
        timeoutDuration: TIMEOUT_MS,
      },
    );
  }

  private async discover(): Promise<string> {
    const url = `${this.name.replace(/\/$/, '')}/.well-known/openid-configuration`;
    const reply = await fetch(url, { redirect: 'error', signal: AbortSignal.timeout(TIMEOUT_MS) });
    const Discovery = z.object({ issuer: z.literal(this.name), jwks_uri: HttpUrl });
    return Discovery.parse(await reply.json()).jwks_uri;
  }
}

function faultOf(error: unknown): string {
  if (error instanceof errors.JWTExpired) return 'has expired';
  if (error instanceof errors.JWTClaimValidationFailed)
    return `has a missing or wrong "${error.claim}" claim`;
  if (error instanceof errors.JWKSMultipleMatchingKeys) return 'must name its key, with "kid"';
  return "is not signed with one of the issuer's keys";
}
