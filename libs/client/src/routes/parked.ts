import type { Listing } from '../http/listing.js';
import { type Options, Resource } from '../http/routes.js';
import { path } from '../http/url.js';
import type { Ingestion, PageQuery, Parked } from '../types.js';

type Which = Pick<Parked, 'profileId' | 'id'>;

/** The ingestions, of every profile, whose failed work awaits a retry. */
export class ParkedWork extends Resource {
  list(query?: Options<PageQuery>): Listing<Parked> {
    return this.routes.list('/v1/parked', query);
  }

  async get({ profileId, id }: Which, options?: Options): Promise<Ingestion> {
    return this.routes.get(path`/v1/parked/${profileId}/${id}`, options);
  }

  async retry({ profileId, id }: Which, options?: Options): Promise<Ingestion> {
    return this.routes.once('POST', path`/v1/parked/${profileId}/${id}/retry`, options);
  }

  async cancel({ profileId, id }: Which, options?: Options): Promise<Ingestion> {
    return this.routes.once('POST', path`/v1/parked/${profileId}/${id}/cancel`, options);
  }
}
