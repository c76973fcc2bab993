import type { PageQuery } from '../types.js';
import { Listing, type Page } from './listing.js';
import { readJson, readStream } from './replies.js';
import type { CallOptions, Request, Transport } from './transport.js';
import { queryString } from './url.js';

/** A route's own fields, and the options of the call. */
export type Options<Fields = unknown> = Fields & CallOptions;

/** Without the fields that a method takes as arguments of their own. */
export type Rest<Fields, Taken extends keyof Fields> = Options<Omit<Fields, Taken>>;

type Fields = Options | Options<Record<string, unknown>>;

export function callOptionsIn({ signal, timeoutMs, retries }: CallOptions): CallOptions {
  return { signal, timeoutMs, retries };
}

/** The routes below one path. */
export class Routes {
  constructor(
    readonly transport: Transport,
    readonly base: string = '',
  ) {}

  below(path: string): Routes {
    return new Routes(this.transport, this.base + path);
  }

  async get<Reply>(path: string, query: Fields = {}): Promise<Reply> {
    return this.read(path, query, readJson<Reply>);
  }

  list<Item>(path: string, query: Options<PageQuery> = {}): Listing<Item> {
    return new Listing((cursor = query.cursor) => this.get<Page<Item>>(path, { ...query, cursor }));
  }

  /** The time-out ends when the stream begins. The signal does not. */
  async download(path: string, query: Fields = {}): Promise<ReadableStream<Uint8Array>> {
    return this.read(path, query, readStream);
  }

  async read<Reply>(
    path: string,
    { signal, timeoutMs, retries, ...query }: Fields,
    read: (response: Response) => Promise<Reply>,
  ): Promise<Reply> {
    const request = { method: 'GET', isRepeatable: true, signal, timeoutMs, retries } as const;
    return this.transport.send({ ...request, path: this.base + path + queryString(query) }, read);
  }

  /** For what comes to the same when it is done twice. */
  async repeatable<Reply>(
    method: Request['method'],
    path: string,
    body: Fields = {},
  ): Promise<Reply> {
    return this.write({ method, path, isRepeatable: true }, body);
  }

  /** For what must not be done twice. */
  async once<Reply>(method: Request['method'], path: string, body: Fields = {}): Promise<Reply> {
    return this.write({ method, path, isRepeatable: false }, body);
  }

  async send<Reply>(request: Request): Promise<Reply> {
    return this.transport.send({ ...request, path: this.base + request.path }, readJson<Reply>);
  }

  private async write<Reply>(
    request: Request,
    { signal, timeoutMs, retries, ...body }: Fields,
  ): Promise<Reply> {
    const content =
      request.method === 'DELETE'
        ? undefined
        : { type: 'application/json', body: JSON.stringify(body) };
    return this.send({ ...request, content, signal, timeoutMs, retries });
  }
}

/** A group of methods, such as `profile.memories`. */
export abstract class Resource {
  constructor(protected readonly routes: Routes) {}
}
