import type { Listing } from '../http/listing.js';
import { type Options, Resource } from '../http/routes.js';
import { sleep } from '../http/time.js';
import { path } from '../http/url.js';
import type { CandidatesQuery, Ingestion, PageQuery, Ruling, StagedIngestion } from '../types.js';

const FIRST_POLL_MS: number = 50;
const LONGEST_POLL_MS: number = 2000;

export class Ingestions extends Resource {
  /** The latest first. */
  list(query?: Options<PageQuery>): Listing<StagedIngestion> {
    return this.routes.list('/ingestions', query);
  }

  async get(id: string, options?: Options): Promise<Ingestion> {
    return this.routes.get(path`/ingestions/${id}`, options);
  }

  /** With what each stage still owes it. */
  async stages(id: string, options?: Options): Promise<StagedIngestion> {
    return this.routes.get(path`/ingestions/${id}/stages`, options);
  }

  /** Each with its verdict. */
  candidates(id: string, query?: Options<CandidatesQuery>): Listing<Ruling> {
    return this.routes.list(path`/ingestions/${id}/candidates`, query);
  }

  /** Until it has ended, however it ends. Only a `signal` bounds the wait. */
  async wait(id: string, options?: Options): Promise<Ingestion> {
    for (let pause = FIRST_POLL_MS; ; pause = Math.min(pause * 1.5, LONGEST_POLL_MS)) {
      const ingestion = await this.get(id, options);
      if (ingestion.status !== 'pending') return ingestion;
      await sleep(pause, options?.signal);
    }
  }

  /** Does again what failed or was cancelled. */
  async retry(id: string, options?: Options): Promise<Ingestion> {
    return this.routes.once('POST', path`/ingestions/${id}/retry`, options);
  }

  /** Its messages stay, and yield no more. */
  async cancel(id: string, options?: Options): Promise<Ingestion> {
    return this.routes.once('POST', path`/ingestions/${id}/cancel`, options);
  }
}
