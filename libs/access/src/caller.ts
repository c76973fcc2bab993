import type { Actor, KeyId, KeyScope } from '#contracts';
import { Refusal } from '#http';
import type { Rule } from './route-rule.js';

/** What a key or a token may do in the namespace that its request names. */
export interface Grant {
  readonly scopes: readonly KeyScope[];
  /** Null when it has every profile. */
  readonly hasProfile: ((name: string) => boolean) | null;
}

export interface Caller {
  readonly actor: Actor;
  readonly keyId?: KeyId;
  readonly subject?: string;
  /** Of an API key. */
  readonly expiresAt?: number | null;
  /** Null when it has none in this namespace. */
  readonly grant: Grant | 'everything' | null;
  /** Why it is not believed at all. */
  readonly disbelief?: Refusal;
}

/** Null lets it in. What it is told never depends on what another tenant has. */
export function refusalOf(
  { grant, disbelief }: Caller,
  { over, scopes }: Pick<Rule, 'over' | 'scopes'>,
  profile: string | undefined,
): Refusal | null {
  if (disbelief) return disbelief;
  if (grant === 'everything' || over === 'itself') return null;
  const forbid = (detail: string): Refusal => new Refusal(403, detail);
  if (over !== 'profile' && over !== 'namespace')
    return forbid('This spans namespaces, so it needs ANNALS_ADMIN_KEY.');
  if (!grant) return forbid('This key is not for this namespace.');
  if (grant.hasProfile && over === 'namespace')
    return forbid('This key is limited to some profiles, and this is for the whole namespace.');
  if (grant.hasProfile && (profile === undefined || !grant.hasProfile(profile)))
    return forbid('This key is not for this profile.');
  if (!scopes.some((scope) => grant.scopes.includes(scope)))
    return forbid(`This needs a key with the scope ${scopes.join(' or ')}.`);
  return null;
}
