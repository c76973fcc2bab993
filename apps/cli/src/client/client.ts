import type { z } from 'zod';
import { Problem } from '#contracts';

/** A failure that the user can mend. Its message is all that is shown. */
export class CommandError extends Error {}

export interface Request {
  readonly method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  readonly path: string;
  readonly headers: Record<string, string>;
  readonly body: string | undefined;
}

/** To a server over HTTP, or to the same routes in this process. */
export interface Connection {
  send(request: Request): Promise<{ status: number; text: string }>;
  close(): Promise<void>;
}

export class Client {
  private readonly profilePath: string;

  constructor(
    private readonly connection: Connection,
    private readonly key: string | undefined,
    { namespace = 'default', profile = 'default' }: { namespace?: string; profile?: string },
  ) {
    this.profilePath = `/v1/namespaces/${segment(namespace)}/profiles/${segment(profile)}`;
  }

  /** A route that does not begin with a slash is the profile's. */
  async get<Reply>(
    route: string,
    reply: z.ZodType<Reply>,
    query: Record<string, string | undefined> = {},
  ): Promise<Reply> {
    const given = Object.entries(query).flatMap(([name, value]): [string, string][] =>
      value === undefined ? [] : [[name, value]],
    );
    return this.call('GET', `${route}?${new URLSearchParams(given).toString()}`, reply);
  }

  async post<Reply>(route: string, reply: z.ZodType<Reply>, body: object = {}): Promise<Reply> {
    return this.call('POST', route, reply, JSON.stringify(body));
  }

  async call<Reply>(
    method: Request['method'],
    route: string,
    reply: z.ZodType<Reply>,
    body?: string,
  ): Promise<Reply> {
    const path = route.startsWith('/') ? route : `${this.profilePath}/${route}`;
    const headers = {
      ...(body !== undefined && { 'content-type': 'application/json' }),
      ...(this.key !== undefined && { authorization: `Bearer ${this.key}` }),
    };
    const { status, text } = await this.connection.send({ method, path, headers, body });
    const json = jsonIn(text);
    const parsed = reply.safeParse(json);
    if (status < 300 && parsed.success) return parsed.data;
    throw new CommandError(
      Problem.safeParse(json).data?.detail ??
        `The server's reply (${status}) is not Annals'. Check ANNALS_URL.`,
    );
  }
}

/** One step of a path. URLs resolve `.` and `..` however they are encoded. */
export function segment(name: string): string {
  if (['', '.', '..'].includes(name))
    throw new CommandError(`"${name}" cannot be a name or an id.`);
  return encodeURIComponent(name);
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
