import type { Listing } from '../http/listing.js';
import { type Options, Resource } from '../http/routes.js';
import { path } from '../http/url.js';
import type { Message, PageQuery, Receipt, Scratchpad, Session, WholeResult } from '../types.js';

export class Sessions extends Resource {
  list(query?: Options<PageQuery>): Listing<Session> {
    return this.routes.list('/sessions', query);
  }

  messages(id: string, query?: Options<PageQuery>): Listing<Message> {
    return this.routes.list(path`/sessions/${id}/messages`, query);
  }

  async scratchpad(id: string, options?: Options): Promise<Scratchpad> {
    return this.routes.get(path`/sessions/${id}/scratchpad`, options);
  }

  /** An empty text clears it. */
  async setScratchpad(id: string, content: string, options?: Options): Promise<Scratchpad> {
    return this.routes.repeatable('PUT', path`/sessions/${id}/scratchpad`, { ...options, content });
  }

  /** The whole of the tool result that a digest points to. */
  async result(id: string, pointer: string, options?: Options): Promise<WholeResult> {
    return this.routes.get(path`/sessions/${id}/results/${pointer}`, options);
  }

  async erase(id: string, options?: Options): Promise<Receipt> {
    return this.routes.once('DELETE', path`/sessions/${id}`, options);
  }

  async eraseMessage(id: string, messageId: string, options?: Options): Promise<Receipt> {
    return this.routes.once('DELETE', path`/sessions/${id}/messages/${messageId}`, options);
  }
}
