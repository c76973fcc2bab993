import { SignJWT, UnsecuredJWT } from 'jose';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { readSettings } from '#settings';
import { createLogger } from '#telemetry';
import { signingKey, startIssuer } from './issuer.fixtures.js';
import { Issuer } from './issuer.js';

let provider: Awaited<ReturnType<typeof startIssuer>>;
let issuer: Issuer;
const issuerWith = (more = {}) =>
  Issuer.of(
    readSettings({ ANNALS_ADMIN_KEY: 'k', ...provider.settings, ...more }),
    createLogger('silent'),
  )!;
const verdictOn = async (token: string | Promise<string>) =>
  issuer.verify(await token).then(
    ({ sub }) => sub,
    ({ status, message }) => `${status} ${message}`,
  );
const passSeconds = (seconds: number) => vi.setSystemTime(Date.now() + seconds * 1000);

beforeEach(async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  provider = await startIssuer();
  issuer = issuerWith();
});
afterEach(() => {
  vi.useRealTimers();
  provider.close();
});

describe('an OIDC issuer', () => {
  it('is discovered once, and its keys are fetched once', async () => {
    for (const sub of ['ada', 'bo']) expect(await verdictOn(provider.token({ sub }))).toBe(sub);
    expect(provider.asked).toEqual(['/.well-known/openid-configuration', '/keys']);
  });

  it('needs no discovery when its keys have an address', async () => {
    issuer = issuerWith({
      ANNALS_OIDC_ISSUER: 'urn:corp',
      ANNALS_OIDC_JWKS_URL: `${provider.url}/keys`,
    });
    expect(await verdictOn(provider.token({ iss: 'urn:corp' }))).toBe('someone');
    expect(provider.asked).toEqual(['/keys']);
  });

  it.each([
    [{ exp: 1 }, /^401 .*expired/],
    [{ exp: undefined }, /^401 .*"exp"/],
    [{ nbf: 2 ** 32 }, /^401 .*"nbf"/],
    [{ aud: 'billing' }, /^401 .*"aud"/],
    [{ iss: 'urn:other' }, /^401 .*"iss"/],
    [{ sub: undefined }, /^401 .*subject/],
  ])('has a token with %j refused', async (claims, verdict) => {
    expect(await verdictOn(provider.token(claims))).toMatch(verdict);
  });

  it('vouches for no token that is unsigned, signed with a shared secret or by another key', async () => {
    const { kid, jwk } = provider.key;
    for (const token of [
      new UnsecuredJWT(provider.claims()).encode(),
      new SignJWT(provider.claims())
        .setProtectedHeader({ alg: 'HS256', kid })
        .sign(Buffer.from(JSON.stringify(jwk))),
      provider.token({}, await signingKey()),
      provider.token({}, await signingKey(kid)),
      'not.a.token',
    ])
      expect(await verdictOn(token)).toMatch(/^401 .*not signed/);
    expect(provider.asked.filter((path) => path === '/keys')).toHaveLength(1);
  });

  it('may rotate its keys, and the old one then stops working', async () => {
    const old = await provider.token();
    expect(await verdictOn(old)).toBe('someone');
    provider.key = await signingKey();
    passSeconds(6);
    expect(await verdictOn(provider.token())).toBe('someone');
    expect(await verdictOn(old)).toMatch(/^401/);
  });

  it('may be down: known keys serve for a while, then nothing is believed until it is back', async () => {
    provider.isDown = true;
    expect(await verdictOn(provider.token())).toMatch(/^503/);
    provider.isDown = false;
    expect(await verdictOn(provider.token())).toBe('someone');
    provider.isDown = true;
    passSeconds(500);
    expect(await verdictOn(provider.token())).toBe('someone');
    passSeconds(200);
    expect(await verdictOn(provider.token())).toMatch(/^503/);
    provider.isDown = false;
    expect(await verdictOn(provider.token())).toBe('someone');
  });

  it('is not believed when its discovery document names another', async () => {
    provider.claimedName = 'urn:other';
    expect(await verdictOn(provider.token())).toMatch(/^503/);
  });

  it.each(['ANNALS_ADMIN_KEY', 'ANNALS_OIDC_AUDIENCE', 'ANNALS_OIDC_ISSUER'])(
    'stops the start without %s',
    (name) => {
      expect(() => issuerWith({ [name]: '' })).toThrow(name);
    },
  );
});
