import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { exportJWK, generateKeyPair, type JWTPayload, SignJWT } from 'jose';
import { z } from 'zod';

export async function signingKey(kid: string = randomUUID()) {
  const { privateKey, publicKey } = await generateKeyPair('ES256');
  return { kid, privateKey, jwk: { ...(await exportJWK(publicKey)), kid } };
}

/** An OpenID Connect provider on loopback, with discovery and one published key. */
export async function startIssuer() {
  const server = createServer(({ url: path = '' }, response) => {
    issuer.asked.push(path);
    const body =
      path === '/keys'
        ? { keys: [issuer.key.jwk] }
        : { issuer: issuer.claimedName ?? url, jwks_uri: `${url}/keys` };
    if (issuer.isDown) response.destroy();
    else response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${z.object({ port: z.number() }).parse(server.address()).port}`;
  const state: { asked: string[]; isDown: boolean; claimedName?: string } = {
    asked: [],
    isDown: false,
  };
  const issuer = {
    ...state,
    url,
    key: await signingKey(),
    settings: { ANNALS_OIDC_ISSUER: url, ANNALS_OIDC_AUDIENCE: 'annals' },
    claims: (more: JWTPayload = {}) => ({
      iss: url,
      aud: 'annals',
      sub: 'someone',
      exp: Math.floor(Date.now() / 1000) + 3600,
      ...more,
    }),
    token(more: JWTPayload = {}, key?: Awaited<ReturnType<typeof signingKey>>): Promise<string> {
      const { kid, privateKey } = key ?? this.key;
      return new SignJWT(this.claims(more))
        .setProtectedHeader({ alg: 'ES256', kid })
        .sign(privateKey);
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  return issuer;
}
