import type { Decision, DocumentId, Feedback, Outcome, SessionId } from '#contracts';

/** A recall, or a choice on the write path. */
export interface EpisodeStep {
  readonly id: string;
  readonly tokens: number;
  readonly decisions: readonly Decision[];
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

  const news = { ...report, used, outcome, usedRanks, counted, ended: null, decisions: [] };
  return outcome === null ? news : withEpisode(news, steps, earlier);
}

function usedRanksOf(recallId: string, reports: readonly Feedback[]): number[] | null {
  return reports.findLast((each) => each.recallId === recallId)?.usedRanks ?? null;
}

/** Each step is covered by one outcome: the first that is reported on it or on a later recall. */
function withEpisode(
  news: Feedback,
  steps: readonly EpisodeStep[],
  earlier: readonly Feedback[],
): Feedback {
  const covered = new Set(earlier.flatMap(({ ended }) => ended?.steps ?? []));
  const open = steps.filter(({ id }) => !covered.has(id));
  if (!open.some(({ id }) => id === news.recallId)) return news;
  const ended = {
    steps: open.map(({ id }) => id),
    tokens: open.reduce((sum, { tokens }) => sum + tokens, 0),
    followsFailure: earlier.findLast((each) => each.ended !== null)?.outcome === 'failure',
  };
  const decisions = open.flatMap((step, at) =>
    step.decisions.map((decision) => ({
      ...decision,
      distance: open.length - 1 - at,
      usedRanks: usedRanksOf(step.id, [...earlier, news]),
    })),
  );
  return { ...news, ended, decisions };
}
