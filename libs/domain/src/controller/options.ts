import { type Action, type ControllerSettings, Depth, type Situation } from '#contracts';

/** What a caller's request leaves open. */
export interface Latitude {
  /** An answer needs results. */
  readonly maySkip: boolean;
  /** A retry thinks harder, so it needs a level that the caller has not stated. */
  readonly mayRetry: boolean;
}

export function recallOptions(situation: Situation, { maySkip, mayRetry }: Latitude): Action[] {
  return [
    ...Depth.options.filter((depth) => maySkip || depth !== 'skip'),
    ...(situation.plan ? (['plan'] as const) : []),
    ...(mayRetry && situation.stuck ? (['retry'] as const) : []),
  ];
}

/** None while recalls serve well. */
export function upkeepOptions(
  { hits, size }: Situation,
  { mayArchive }: Pick<ControllerSettings, 'mayArchive'>,
): Action[] {
  if (hits !== 'low') return [];
  return [
    'usual',
    'consolidate',
    ...(mayArchive && size === 'large' ? (['archive'] as const) : []),
  ];
}

export const WRITE_OPTIONS: readonly Action[] = ['usual', 'extract-now'];

export function losesData(action: Action): boolean {
  return action === 'archive';
}

/** `hash` is a keyed hash of the session, in hex. A larger share keeps the sessions of a smaller. */
export function acts(
  { mode, canaryShare }: Pick<ControllerSettings, 'mode' | 'canaryShare'>,
  hash: string,
): boolean {
  if (mode !== 'canary') return mode === 'on';
  return parseInt(hash.slice(0, 8), 16) / 2 ** 32 < canaryShare;
}
