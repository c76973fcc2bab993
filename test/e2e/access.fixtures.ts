import { randomUUID } from 'node:crypto';
import { call } from '../support/harness.js';

/* eslint-disable @nx/enforce-module-boundaries -- fixtures are no part of a library's exports */
export * from '../../libs/access/src/oidc/issuer.fixtures.js';

export const ADMIN_KEY = 'open-sesame';

/** A caller. A route that does not begin with a slash is under its namespace. */
export class Tenant {
  id = '';

  constructor(
    private readonly server: { url: string },
    readonly name: string,
    readonly key: string | null = ADMIN_KEY,
  ) {}

  /** A new namespace, called with the admin key. */
  static async on(server: { url: string }, name: string = randomUUID()) {
    const tenant = new Tenant(server, name);
    tenant.id = (await tenant.ok('POST', '/v1/namespaces', { name })).id;
    return tenant;
  }

  get path() {
    return `/v1/namespaces/${encodeURIComponent(this.name)}`;
  }

  using(key: string | null, server = this.server) {
    return new Tenant(server, this.name, key);
  }

  /** The same namespace with a new key, whose id is the caller's. */
  async withKey(scopes: string[], more = {}) {
    const { id, key } = await this.ok('POST', 'keys', { scopes, ...more });
    return Object.assign(this.using(key), { id });
  }

  requestTo(route: string) {
    const path = route.startsWith('/') ? route : `${this.path}/${route}`;
    const headers: Record<string, string> =
      this.key === null ? {} : { authorization: `Bearer ${this.key}` };
    return { url: this.server.url + path, headers };
  }

  call(method: string, route: string, body?: unknown, more = {}) {
    const { url, headers } = this.requestTo(route);
    return call(method, url, body, { ...headers, ...more });
  }

  async status(method: string, route: string, body?: unknown) {
    const { url, headers } = this.requestTo(route);
    const reply = await fetch(url, {
      method,
      headers: { ...headers, ...(body !== undefined && { 'content-type': 'application/json' }) },
      body: JSON.stringify(body),
    });
    await reply.arrayBuffer();
    return reply.status;
  }

  async ok(method: string, route: string, body?: unknown) {
    const reply = await this.call(method, route, body);
    if (reply.status >= 300) throw new Error(`${route}: ${JSON.stringify(reply.body)}`);
    return reply.body;
  }

  remember(profile: string, content: string, more = {}) {
    return this.ok('POST', `profiles/${encodeURIComponent(profile)}/remember`, {
      content,
      ...more,
    });
  }

  recall(profile: string, query: string, more = {}) {
    return this.ok('POST', `profiles/${encodeURIComponent(profile)}/recall`, { query, ...more });
  }

  async contents(profile: string, query: string, more = {}) {
    const { results } = await this.recall(profile, query, more);
    return results.map(({ content }: { content: string }) => content);
  }

  async audit(query = '') {
    return (await this.ok('GET', `audit?${query}`)).items;
  }
}
