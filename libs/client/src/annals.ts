import type { Listing } from './http/listing.js';
import { type Options, Routes } from './http/routes.js';
import { Transport, type TransportOptions } from './http/transport.js';
import { path } from './http/url.js';
import { NamespaceClient } from './routes/namespace.js';
import { ParkedWork } from './routes/parked.js';
import type { ProfileClient } from './routes/profile.js';
import type * as api from './types.js';

export interface AnnalsOptions extends TransportOptions {
  /** Where `profile` looks: `default` unless it is given. */
  readonly namespace?: string | undefined;
}

/** An Annals server. Making one, or a handle from it, sends nothing. */
export class Annals {
  readonly parked: ParkedWork;
  private readonly routes: Routes;
  private readonly home: string;

  constructor({ namespace = 'default', ...options }: AnnalsOptions = {}) {
    this.routes = new Routes(new Transport(options));
    this.parked = new ParkedWork(this.routes);
    this.home = namespace;
  }

  profile(name: string): ProfileClient {
    return this.namespace().profile(name);
  }

  namespace(name: string = this.home): NamespaceClient {
    return new NamespaceClient(name, this.routes.below(path`/v1/namespaces/${name}`));
  }

  namespaces(query?: Options<api.PageQuery>): Listing<api.NamespaceSummary> {
    return this.routes.list('/v1/namespaces', query);
  }

  async createNamespace(name: string, options?: Options): Promise<api.NamespaceSummary> {
    return this.routes.once('POST', '/v1/namespaces', { ...options, name });
  }

  /** Of what spans namespaces, or makes or erases one. */
  audit(query?: Options<api.AuditQuery>): Listing<api.AuditRecord> {
    return this.routes.list('/v1/audit', query);
  }

  /** The whole store, still encrypted, for `annals restore`. */
  async backup(options?: Options): Promise<ReadableStream<Uint8Array>> {
    return this.routes.download('/v1/backup', { timeoutMs: Infinity, ...options });
  }

  /** Makes every profile's tables and index again. It has no time-out unless it is given one. */
  async rebuild(options?: Options): Promise<api.Rebuilt> {
    return this.routes.once('POST', '/v1/rebuild', { timeoutMs: Infinity, ...options });
  }

  /** Publishes the next part of the log as analytics. Send `nextCursor` back for the one after. */
  async replay(request?: Options<api.ReplayRequest>): Promise<api.Replayed> {
    return this.routes.once('POST', '/v1/replay', request);
  }

  /** Who is calling, and what an API key may reach. */
  async whoami(options?: Options): Promise<api.Identity> {
    return this.routes.get('/v1/whoami', options);
  }

  async live(options?: Options): Promise<{ status: 'ok' }> {
    return this.routes.get('/livez', options);
  }

  async health(options?: Options): Promise<api.Health> {
    return this.routes.get('/healthz', options);
  }

  /** The same, once the local models have loaded or failed. */
  async ready(options?: Options): Promise<api.Health> {
    return this.routes.get('/readyz', options);
  }

  /** In Prometheus' text format. */
  async metrics(options: Options = {}): Promise<string> {
    return this.routes.read('/metrics', options, (response) => response.text());
  }
}
