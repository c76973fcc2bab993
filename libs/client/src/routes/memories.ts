import { UnfinishedError } from '../errors.js';
import type { Listing } from '../http/listing.js';
import { type Options, Resource } from '../http/routes.js';
import { path } from '../http/url.js';
import type {
  EditRequest,
  Evidence,
  EvidenceQuery,
  Ingestion,
  MemoriesQuery,
  Memory,
  Receipt,
} from '../types.js';

export function memoryIn(reply: Memory | Ingestion): Memory {
  if ('progress' in reply) throw new UnfinishedError(reply);
  return reply;
}

export class Memories extends Resource {
  /** The latest recorded first. */
  list(query?: Options<MemoriesQuery>): Listing<Memory> {
    return this.routes.list('/memories', query);
  }

  async get(id: string, options?: Options): Promise<Memory> {
    return this.routes.get(path`/memories/${id}`, options);
  }

  /** Its versions, oldest first. */
  async history(id: string, options?: Options): Promise<Memory[]> {
    const route = path`/memories/${id}/history`;
    return (await this.routes.get<{ items: Memory[] }>(route, options)).items;
  }

  /** Each time that it was said, with the conversation and the verdict. */
  evidence(id: string, query?: Options<EvidenceQuery>): Listing<Evidence> {
    return this.routes.list(path`/memories/${id}/evidence`, query);
  }

  /** Returns the new version, which supersedes this one. */
  async edit(id: string, changes: Options<EditRequest>): Promise<Memory> {
    return memoryIn(await this.routes.once('PATCH', path`/memories/${id}`, changes));
  }

  /** Drops it from recall, and keeps it. */
  async forget(id: string, options?: Options): Promise<Memory> {
    return this.routes.repeatable('POST', path`/memories/${id}/forget`, options);
  }

  async restore(id: string, options?: Options): Promise<Memory> {
    return this.routes.repeatable('POST', path`/memories/${id}/restore`, options);
  }

  /** Ends a task. */
  async complete(id: string, options?: Options): Promise<Memory> {
    return this.routes.repeatable('POST', path`/memories/${id}/complete`, options);
  }

  /** Lets it out of quarantine. */
  async approve(id: string, options?: Options): Promise<Memory> {
    return memoryIn(await this.routes.once('POST', path`/memories/${id}/approve`, options));
  }

  /** For good, with its older versions and the messages that they cite. */
  async erase(id: string, options?: Options): Promise<Receipt> {
    return this.routes.once('DELETE', path`/memories/${id}`, options);
  }
}
