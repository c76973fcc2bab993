import type { Feedback, Outcome } from '#contracts';
import {
  analyseQuery,
  type Bandit,
  newsIn,
  NO_STANDING,
  propose,
  recallDecision,
  RECENT_REPORTS,
  situationOf,
  type Standing,
  tokensOf,
  USUAL_LIMIT,
} from '#domain';
import type { Line, Ranking } from './rankings.js';

export interface Episode {
  readonly outcome: Outcome;
  readonly tokens: number;
  readonly k: number;
}

export interface Caller {
  /** False in shadow mode. */
  readonly acts: boolean;
  /** Whether it says which results it used, or only how the episode ended. */
  readonly reportsUse: boolean;
}

/** A success is all of the question's evidence served, and a partial one is some of it. */
export function episodeOf({ evidence }: Ranking, served: readonly Line[]): Episode {
  const cited = new Set(served.flatMap(({ cites }) => cites)).size;
  const outcome = cited === evidence.length ? 'success' : cited > 0 ? 'partial' : 'failure';
  return { outcome, tokens: tokensOf(served), k: served.length };
}

/** The results that were the first to cite a piece of evidence. */
export function usedRanksOf(served: readonly Line[]) {
  const evidence = [...new Set(served.flatMap(({ cites }) => cites))];
  return [
    ...new Set(evidence.map((id) => 1 + served.findIndex(({ cites }) => cites.includes(id)))),
  ];
}

const intents = new Map<string, ReturnType<typeof analyseQuery>>();
function intentOf(query: string) {
  const reference = { at: 0, offsetMinutes: 0 };
  if (!intents.has(query)) intents.set(query, analyseQuery(query, { speakers: [], reference }));
  return intents.get(query)!;
}

/** One question as an episode of one recall, through the product's own rules. */
export function play(bandit: Bandit, ranking: Ranking, standing: Standing, caller: Caller) {
  const { acts, reportsUse } = caller;
  const found = acts ? ranking.lines : ranking.lines.slice(0, USUAL_LIMIT);
  const situation = situationOf(standing, intentOf(ranking.asked.query), found);
  const proposal = propose(bandit, situation, found, { acts, maySkip: true, mayRetry: false });
  const results = acts ? proposal.results : found;
  const episode = episodeOf(ranking, results);
  const served = {
    situation,
    found,
    results,
    proposal,
    acted: acts,
    limit: USUAL_LIMIT,
    latencyMs: 0,
  };
  const report = {
    ...{ recallId: 'recall', episodeId: 'recall', sessionId: null, served: results.length },
    ...{ used: [], usedRanks: reportsUse ? usedRanksOf(results) : null, outcome: episode.outcome },
  };
  const step = { id: 'recall', tokens: episode.tokens, decisions: [recallDecision(served)] };
  return { episode, feedback: newsIn(report, [step], [])! };
}

export function standingAfter({ isLarge }: Ranking, reports: readonly Feedback[]): Standing {
  const recent = reports.slice(-RECENT_REPORTS);
  return {
    ...NO_STANDING,
    isLarge,
    reports: recent.map(({ usedRanks, outcome }) => ({ used: usedRanks?.length ?? null, outcome })),
  };
}

/** Each question once, with feedback after each. */
export function learn(bandit: Bandit, rankings: readonly Ranking[], caller: Caller) {
  const reports = new Map<string, Feedback[]>();
  for (const ranking of rankings) {
    const earlier = reports.get(ranking.profile) ?? [];
    const { feedback } = play(bandit, ranking, standingAfter(ranking, earlier), caller);
    reports.set(ranking.profile, [...earlier, feedback]);
    bandit.learn(feedback);
  }
}

/** In mode `on`, exploration included, and with no feedback: these labels reach nothing. */
export function score(bandit: Bandit, rankings: readonly Ranking[]) {
  const caller = { acts: true, reportsUse: false };
  return rankings.map((each) => play(bandit, each, standingAfter(each, []), caller).episode);
}
