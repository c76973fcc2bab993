import type { UseQueryResult } from '@tanstack/react-query';
import type { z } from 'zod';
import { type Page, pageOf } from '#contracts';
import { useParameters } from '../shell/place.js';
import { useRead } from './queries.js';
import { type Query, withQuery } from './request.js';

/** A cursor only leads forward, so those that led here are kept, in the address. */
export interface Trail {
  readonly cursors: readonly string[];
  readonly go: (cursors: readonly string[]) => void;
}

export function useTrail(parameter: string): Trail {
  const [parameters, change] = useParameters();
  return {
    cursors: parameters.get(parameter)?.split(',') ?? [],
    go: (cursors) => {
      change({ [parameter]: cursors.join() });
    },
  };
}

/** One page at a time, however many there are. */
export function usePage<Item>(
  path: string,
  item: z.ZodType<Item>,
  query: Query,
  { parameter = 'page', everyMs }: { parameter?: string; everyMs?: number } = {},
): [UseQueryResult<Page<Item>>, Trail] {
  const trail = useTrail(parameter);
  const url = withQuery(path, { ...query, cursor: trail.cursors.at(-1) });
  return [useRead(url, pageOf(item), { keepsLast: true, everyMs }), trail];
}
