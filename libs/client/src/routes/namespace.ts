import type { Listing } from '../http/listing.js';
import { type Options, Resource, type Routes } from '../http/routes.js';
import { path } from '../http/url.js';
import type * as api from '../types.js';
import { ProfileClient } from './profile.js';

export class Keys extends Resource {
  /** The key itself is shown this once. */
  async create(request: Options<api.KeyRequest>): Promise<api.NewKey> {
    return this.routes.once('POST', '/keys', request);
  }

  list(query?: Options<api.PageQuery>): Listing<api.ApiKey> {
    return this.routes.list('/keys', query);
  }

  async revoke(id: string, options?: Options): Promise<api.ApiKey> {
    return this.routes.repeatable('DELETE', path`/keys/${id}`, options);
  }
}

/** A tenant. */
export class NamespaceClient {
  readonly keys: Keys;

  constructor(
    readonly name: string,
    private readonly routes: Routes,
  ) {
    this.keys = new Keys(routes);
  }

  profile(name: string): ProfileClient {
    return new ProfileClient(name, this.routes.below(path`/profiles/${name}`));
  }

  profiles(query?: Options<api.PageQuery>): Listing<api.ProfileSummary> {
    return this.routes.list('/profiles', query);
  }

  async get(options?: Options): Promise<api.NamespaceSummary> {
    return this.routes.get('', options);
  }

  async settings(options?: Options): Promise<api.NamespaceSettings> {
    return this.routes.get('/settings', options);
  }

  /** What is left out stays as it was. */
  async changeSettings(patch: Options<api.SettingsPatch>): Promise<api.NamespaceSettings> {
    return this.routes.repeatable('PATCH', '/settings', patch);
  }

  audit(query?: Options<api.AuditQuery>): Listing<api.AuditRecord> {
    return this.routes.list('/audit', query);
  }

  /** How much of what is recalled is used, and how episodes end. */
  async metrics(query?: Options<api.ReportQuery>): Promise<api.NamespaceMetrics> {
    return this.routes.get('/metrics', query);
  }

  /** By day. */
  async usage(query?: Options<api.UsageQuery>): Promise<api.UsageReport> {
    return this.routes.get('/usage', query);
  }

  async controller(query?: Options<api.ReportQuery>): Promise<api.ControllerReport> {
    return this.routes.get('/controller', query);
  }

  /** A dry run of retention settings, summed over its profiles. */
  async preview(request?: Options<api.PreviewRequest>): Promise<api.PreviewCounts> {
    return this.routes.repeatable('POST', '/consolidate/preview', request);
  }

  /** An erasure's receipt again, and whether anything is still pending. */
  async receipt(id: string, options?: Options): Promise<api.Receipt> {
    return this.routes.get(path`/erasures/${id}`, options);
  }

  /** Its profiles, keys, settings and audit trail, for good. */
  async erase(options?: Options): Promise<api.Receipt> {
    return this.routes.once('DELETE', '', options);
  }
}
