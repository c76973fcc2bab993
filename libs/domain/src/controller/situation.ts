import type { Outcome, Situation } from '#contracts';
import type { Intent } from '../recall/query/intent.js';

export const USUAL_LIMIT: number = 10;
export const LARGE_PROFILE: number = 500;
/** The hit rate is that of so many of a profile's latest reports. */
export const RECENT_REPORTS: number = 10;

const LEAST_REPORTS: number = 3;
const EARLY_RECALLS: number = 4;
const WEAK_SCORE: number = 0.5;
const PLAN_SHARE: number = 0.25;

/** How a profile and a session stand before a step. */
export interface Standing {
  readonly recalls: number;
  readonly lastOutcome: Outcome | null;
  readonly isLarge: boolean;
  /** The profile's latest reports. */
  readonly reports: readonly { used: number | null; outcome: Outcome | null }[];
}

export const NO_STANDING: Standing = { recalls: 0, lastOutcome: null, isLarge: false, reports: [] };

export interface Found {
  readonly score: number;
  readonly type: string | null;
  readonly origin: string;
}

/** A learned procedure that bears on the query. In a small profile, any is among the results. */
export function planIn<Result extends Found>(found: readonly Result[]): Result | undefined {
  const least = PLAN_SHARE * (found[0]?.score ?? 0);
  return found
    .slice(0, USUAL_LIMIT)
    .find(
      ({ type, origin, score }) => type === 'instruction' && origin === 'derived' && score >= least,
    );
}

/** It reads only the results that a usual recall has, so that shadow mode sees what `on` would. */
export function situationOf(
  standing: Standing,
  intent: Pick<Intent, 'wants' | 'wantsSeveral'> | null,
  found: readonly Found[],
): Situation {
  const { recalls, lastOutcome, isLarge, reports } = standing;
  const top = found[0]?.score ?? 0;
  const last = found[USUAL_LIMIT - 1]?.score ?? 0;
  return {
    kind: intent?.wantsSeveral
      ? 'list'
      : intent?.wants && intent.wants !== 'number'
        ? 'time'
        : 'other',
    match: top < WEAK_SCORE ? 'weak' : 'strong',
    fall: fallOf(top > 0 ? last / top : 0),
    plan: planIn(found) !== undefined,
    phase: recalls === 0 ? 'opening' : recalls <= EARLY_RECALLS ? 'early' : 'late',
    stuck: lastOutcome === 'failure',
    size: isLarge ? 'large' : 'small',
    hits: hitsOf(reports),
  };
}

function fallOf(share: number): Situation['fall'] {
  if (share < 0.08) return 'cliff';
  if (share < 0.16) return 'steep';
  return share < 0.32 ? 'gentle' : 'flat';
}

function hitsOf(reports: Standing['reports']): Situation['hits'] {
  if (reports.length < LEAST_REPORTS) return 'unknown';
  const hits = reports.filter(({ used, outcome }) => outcome !== 'failure' && used !== 0);
  return 2 * hits.length < reports.length ? 'low' : 'high';
}
