import { KeyScope } from '#contracts';
import type { Settings } from '#settings';
import type { Grant } from '../caller.js';

/** What a verified token may do in a namespace. A claim that is missing or odd gives nothing. */
export function grantIn(
  namespace: string | null,
  claims: object,
  settings: Settings,
): Grant | null {
  const {
    ANNALS_OIDC_NAMESPACE: fixed,
    ANNALS_OIDC_SCOPE_PREFIX: prefix = '',
    ANNALS_OIDC_PROFILES_CLAIM: profilesClaim,
  } = settings;
  const valuesOf = (claim: string): string[] =>
    [claimAt(claims, claim)].flat().filter((value) => typeof value === 'string');

  const namespaces = fixed === undefined ? valuesOf(settings.ANNALS_OIDC_NAMESPACE_CLAIM) : [fixed];
  if (namespace === null || !namespaces.includes(namespace)) return null;
  // Only a single string is OAuth's list of words: a group called "site admin" is not "admin".
  const scopes = claimAt(claims, settings.ANNALS_OIDC_SCOPES_CLAIM);
  const words: unknown[] = typeof scopes === 'string' ? scopes.split(' ') : [scopes].flat();
  return {
    scopes: KeyScope.options.filter((scope) => words.includes(prefix + scope)),
    hasProfile:
      profilesClaim === undefined ? null : (name) => valuesOf(profilesClaim).includes(name),
  };
}

/** A claim's own name may hold dots, as a URL does. Failing that, they lead into nested objects. */
function claimAt(claims: object, name: string): unknown {
  return fieldOf(claims, name) ?? name.split('.').reduce(fieldOf, claims);
}

function fieldOf(value: unknown, name: string): unknown {
  const isThere = typeof value === 'object' && value !== null && Object.hasOwn(value, name);
  return isThere ? Reflect.get(value, name) : undefined;
}
