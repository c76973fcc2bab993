import type { DocumentId, EndedEpisode, Feedback, Outcome, SessionId } from '#contracts';

/** A recall, or a choice on the write path. */
export interface EpisodeStep {
  readonly id: string;
  readonly tokens: number;
}

export interface FeedbackReport {
  readonly recallId: string;
  readonly episodeId: string;
  readonly sessionId: SessionId | null;
  readonly served: number | null;
  /** Those of the used results that the profile holds. */
  readonly used: readonly DocumentId[];
  readonly usedRanks: readonly number[] | null;
  readonly outcome: Outcome | null;
}

export function outcomeOfRecall(recallId: string, earlier: readonly Feedback[]): Outcome | null {
  const told = earlier.find((each) => each.recallId === recallId && each.outcome !== null);
  return told?.outcome ?? null;
}

/**
 * What a report adds to the `earlier` ones of its recall and its episode, or null if nothing does.
 * `steps` are the session's last, oldest first, and end in the recall.
 */
export function newsIn(
  report: FeedbackReport,
  steps: readonly EpisodeStep[],
  earlier: readonly Feedback[],
): Feedback | null {
  const { recallId, served } = report;
  const named = new Set(
    earlier.filter((each) => each.recallId === recallId).flatMap((each) => each.used),
  );
  const used = [...new Set(report.used)].filter((id) => !named.has(id));
  const outcome = outcomeOfRecall(recallId, earlier) === null ? report.outcome : null;

  const knownRanks = usedRanksOf(recallId, earlier);
  const usedRanks =
    report.usedRanks === null
      ? knownRanks
      : [...new Set([...(knownRanks ?? []), ...report.usedRanks])].sort((a, b) => a - b);
  const isFirstUse = knownRanks === null && usedRanks !== null;
  const counted = {
    retrieved: isFirstUse ? (served ?? 0) : 0,
    used: (usedRanks?.length ?? 0) - (knownRanks?.length ?? 0),
  };
  if (!isFirstUse && counted.used === 0 && used.length === 0 && outcome === null) return null;
  const ended = outcome === null ? null : episodeOf(recallId, steps, earlier);
  return { ...report, used, outcome, usedRanks, counted, ended };
}

function usedRanksOf(recallId: string, earlier: readonly Feedback[]): number[] | null {
  return earlier.findLast((each) => each.recallId === recallId)?.usedRanks ?? null;
}

function episodeOf(
  recallId: string,
  steps: readonly EpisodeStep[],
  earlier: readonly Feedback[],
): EndedEpisode | null {
  const covered = new Set(earlier.flatMap(({ ended }) => ended?.steps ?? []));
  const open = steps.filter(({ id }) => !covered.has(id));
  if (!open.some(({ id }) => id === recallId)) return null;
  return {
    steps: open.map(({ id }) => id),
    tokens: open.reduce((sum, { tokens }) => sum + tokens, 0),
    followsFailure: earlier.findLast(({ ended }) => ended !== null)?.outcome === 'failure',
  };
}
