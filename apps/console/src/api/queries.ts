import {
  keepPreviousData,
  MutationCache,
  QueryCache,
  QueryClient,
  useMutation,
  type UseMutationResult,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { z } from 'zod';
import { ApiError, apiKey, hasStatus, request } from './request.js';

export const WHOAMI: string = 'v1/whoami';

/** A key may be revoked at any time. Asking again who we are brings up the form for one. */
function askForKeyAfter(error: Error): void {
  if (hasStatus(error, 401)) void queries.invalidateQueries({ queryKey: [WHOAMI] });
}

export const queries: QueryClient = new QueryClient({
  queryCache: new QueryCache({
    onError: (error, { queryKey }) => {
      if (queryKey[0] !== WHOAMI) askForKeyAfter(error);
    },
  }),
  mutationCache: new MutationCache({ onError: askForKeyAfter }),
  defaultOptions: {
    // A server on this machine answers even when the browser believes itself offline.
    mutations: { networkMode: 'always' },
    queries: {
      networkMode: 'always',
      staleTime: 10_000,
      retry: (failures, error) => failures < 1 && error instanceof ApiError && error.status === 503,
    },
  },
});

/** Nothing that one key has read is shown to the next. */
export function changeKey(key: string | null): void {
  apiKey.set(key);
  queries.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== WHOAMI });
  void queries.resetQueries({ queryKey: [WHOAMI] });
}

export function refreshAll(): void {
  void queries.invalidateQueries();
}

/** After an erasure, a stale answer must not be shown even while the fresh one loads. */
export function forgetAll(): void {
  void queries.resetQueries({ predicate: ({ queryKey }) => queryKey[0] !== WHOAMI });
}

interface Reading {
  readonly enabled?: boolean;
  readonly everyMs?: number;
  /** Goes on showing the last answer while the next one loads. */
  readonly keepsLast?: boolean;
}

export function useRead<Reply>(
  path: string,
  schema: z.ZodType<Reply>,
  { enabled, everyMs, keepsLast }: Reading = {},
): UseQueryResult<Reply> {
  return useQuery({
    queryKey: [path],
    queryFn: ({ signal }) => request('GET', path, schema, { signal }),
    enabled,
    refetchInterval: everyMs,
    placeholderData: keepsLast ? keepPreviousData : undefined,
  });
}

/** A write, after which everything is read afresh. */
export function useWrite<Reply, Input = void>(
  write: (input: Input) => Promise<Reply>,
): UseMutationResult<Reply, Error, Input> {
  return useMutation({ mutationFn: write, onSettled: refreshAll });
}
