import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { z } from 'zod';
import { JSON_LINES, Problem } from '#contracts';
import { jsonIn } from '#wire';

/** A failure that the user can mend. Its message is all that is shown. */
export class CommandError extends Error {}

export interface Request {
  readonly method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  readonly path: string;
  readonly headers: Record<string, string>;
  readonly body: string | Readable | undefined;
}

export interface Response {
  readonly status: number;
  readonly body: AsyncIterable<Uint8Array>;
}

type Query = Record<string, string | undefined>;

/** To a server over HTTP, or to the same routes in this process. */
export interface Connection {
  send(request: Request): Promise<Response>;
  close(): Promise<void>;
}

interface ProfileNames {
  readonly namespace?: string | undefined;
  readonly profile?: string | undefined;
}

export function profileRoute({ namespace = 'default', profile = 'default' }: ProfileNames): string {
  return `/v1/namespaces/${segment(namespace)}/profiles/${segment(profile)}`;
}

export class Client {
  private readonly profilePath: string;

  constructor(
    private readonly connection: Connection,
    private readonly key: string | undefined,
    names: ProfileNames,
  ) {
    this.profilePath = profileRoute(names);
  }

  /** A route that does not begin with a slash is the profile's. */
  async get<Reply>(route: string, reply: z.ZodType<Reply>, query: Query = {}): Promise<Reply> {
    return this.call('GET', withQuery(route, query), reply);
  }

  async post<Reply>(route: string, reply: z.ZodType<Reply>, body: object = {}): Promise<Reply> {
    return this.call('POST', route, reply, JSON.stringify(body));
  }

  /** A string is sent as JSON, and a stream as JSON Lines. */
  async call<Reply>(
    method: Request['method'],
    route: string,
    reply: z.ZodType<Reply>,
    body?: Request['body'],
  ): Promise<Reply> {
    const response = await this.send(method, route, body);
    const parsed = reply.safeParse(jsonIn(await text(response.body)));
    if (!parsed.success) throw notAnnals(response.status);
    return parsed.data;
  }

  async download(route: string, query: Query = {}): Promise<AsyncIterable<Uint8Array>> {
    return (await this.send('GET', withQuery(route, query))).body;
  }

  private async send(
    method: Request['method'],
    route: string,
    body?: Request['body'],
  ): Promise<Response> {
    const path = route.startsWith('/') ? route : `${this.profilePath}/${route}`;
    const headers = {
      ...(body !== undefined && {
        'content-type': typeof body === 'string' ? 'application/json' : JSON_LINES,
      }),
      ...(this.key !== undefined && { authorization: `Bearer ${this.key}` }),
    };
    const response = await this.connection.send({ method, path, headers, body });
    if (response.status < 300) return response;
    const { data: problem } = Problem.safeParse(jsonIn(await text(response.body)));
    throw problem ? new CommandError(problem.detail) : notAnnals(response.status);
  }
}

function notAnnals(status: number): CommandError {
  return new CommandError(`The server's reply (${status}) is not Annals'. Check ANNALS_URL.`);
}

function withQuery(route: string, query: Query): string {
  const given = Object.entries(query).flatMap(([name, value]): [string, string][] =>
    value === undefined ? [] : [[name, value]],
  );
  return `${route}?${new URLSearchParams(given).toString()}`;
}

/** One step of a path. URLs resolve `.` and `..` however they are encoded. */
export function segment(name: string): string {
  if (['', '.', '..'].includes(name))
    throw new CommandError(`"${name}" cannot be a name or an id.`);
  return encodeURIComponent(name);
}
