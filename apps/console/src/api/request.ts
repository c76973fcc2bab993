import type { z } from 'zod';
import { Problem } from '#contracts';
import { type Stored, stored } from './stored.js';

/** For this tab only: it is gone when the tab closes. */
export const apiKey: Stored = stored('sessionStorage', 'key');

export type Query = Readonly<Record<string, string | number | null | undefined>>;

export class ApiError extends Error {
  constructor(
    /** 0 when no reply came. */
    readonly status: number,
    detail: string,
  ) {
    super(detail);
  }
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.status === status;
}

/** What is absent or empty is left out. */
export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).filter(([, value]) => (value ?? '') !== '');
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return given.length > 0 ? `${path}?${search.toString()}` : path;
}

export async function request<Reply>(
  method: 'GET' | 'POST' | 'PATCH' | 'DELETE',
  path: string,
  schema: z.ZodType<Reply>,
  { body, signal }: { body?: object; signal?: AbortSignal } = {},
): Promise<Reply> {
  // A browser would resolve it, and so send the request to another route.
  if (/\/\.\.?(\/|$)/.test(path.replace(/\?.*/s, '')))
    throw new ApiError(
      400,
      'A name that is only one or two dots cannot be reached from a browser.',
    );
  const key = apiKey.get();
  const response = await fetch(path, {
    method,
    headers: {
      ...(key !== null && { authorization: `Bearer ${key}` }),
      ...(body && { 'content-type': 'application/json' }),
    },
    body: body && JSON.stringify(body),
    // What is erased must not live on in the browser's cache.
    cache: 'no-store',
    signal,
  }).catch((error: unknown) => {
    throw signal?.aborted
      ? error
      : new ApiError(0, 'Annals does not answer. Check that it is running.');
  });
  const json: unknown = await response.json().catch(() => null);
  if (!response.ok) {
    const detail = Problem.safeParse(json).data?.detail;
    throw new ApiError(response.status, detail ?? `The server replied ${response.status}.`);
  }
  const reply = schema.safeParse(json);
  if (reply.success) return reply.data;
  throw new ApiError(
    response.status,
    'The console cannot read this reply. If Annals was upgraded, reload the page.',
  );
}
