import { describe, expect, it } from 'vitest';
import { readSettings } from '#settings';
import { grantIn } from './claims.js';

const grant = (claims: object, settings = {}) => grantIn('acme', claims, readSettings(settings));

describe("a token's claims", () => {
  it('give the scopes that Annals knows, in the namespaces that they name', () => {
    expect(grant({ namespace: ['x', 'acme'], scope: 'openid read' })).toEqual({
      scopes: ['read'],
      hasProfile: null,
    });
    for (const namespace of [undefined, 'acme x', 'ACME', '*', { acme: true }])
      expect(grant({ namespace, scope: 'admin' })).toBeNull();
  });

  it('cannot override a fixed namespace', () => {
    expect(grant({ namespace: 'acme' }, { ANNALS_OIDC_NAMESPACE: 'other' })).toBeNull();
    expect(grant({}, { ANNALS_OIDC_NAMESPACE: 'acme' })?.scopes).toEqual([]);
  });

  it('may be nested, or named by a URL, and scopes may need a prefix', () => {
    const claims = {
      'urn:corp.example/tenant': 'acme',
      realm: { roles: ['admin', 'x annals:read', 'annals:write'] },
    };
    const settings = {
      ANNALS_OIDC_NAMESPACE_CLAIM: 'urn:corp.example/tenant',
      ANNALS_OIDC_SCOPES_CLAIM: 'realm.roles',
      ANNALS_OIDC_SCOPE_PREFIX: 'annals:',
    };
    expect(grant(claims, settings)?.scopes).toEqual(['write']);
  });

  it('give exactly the profiles that they name, and none when that claim is missing', () => {
    const has = (teams: unknown) =>
      ['a', 'b', 'a b'].filter(
        grant({ namespace: 'acme', teams }, { ANNALS_OIDC_PROFILES_CLAIM: 'teams' })!.hasProfile!,
      );
    expect([has('a b'), has(['a', 'b']), has(undefined), has(true)]).toEqual([
      ['a b'],
      ['a', 'b'],
      [],
      [],
    ]);
  });
});
