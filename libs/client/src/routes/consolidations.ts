import type { Listing } from '../http/listing.js';
import { type Options, Resource } from '../http/routes.js';
import { path } from '../http/url.js';
import type {
  Act,
  ActsQuery,
  ConsolidateRequest,
  Consolidation,
  PageQuery,
  Preview,
  PreviewRequest,
} from '../types.js';

export class Consolidations extends Resource {
  /** Merges, derives, expires and archives now. */
  async run(request?: Options<ConsolidateRequest>): Promise<Consolidation> {
    return this.routes.once('POST', '/consolidate', request);
  }

  /** A dry run of retention settings. */
  async preview(request?: Options<PreviewRequest>): Promise<Preview> {
    return this.routes.repeatable('POST', '/consolidate/preview', request);
  }

  list(query?: Options<PageQuery>): Listing<Consolidation> {
    return this.routes.list('/consolidations', query);
  }

  async get(id: string, options?: Options): Promise<Consolidation> {
    return this.routes.get(path`/consolidations/${id}`, options);
  }

  /** What they have done, the latest first. */
  acts(query?: Options<ActsQuery>): Listing<Act> {
    return this.routes.list('/acts', query);
  }

  async undo(actId: string, options?: Options): Promise<Act> {
    return this.routes.once('POST', path`/acts/${actId}/undo`, options);
  }
}
