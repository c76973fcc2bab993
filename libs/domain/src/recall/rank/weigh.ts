import type { DocumentId, Moment } from '#contracts';
import type { Hits } from '../hits.js';
import type { QueryAnalysis } from '../query/analyse-query.js';
import { WEIGHTS, type SignalName } from '../weights.js';
import type { Contender } from './contender.js';
import { fuse, type Fusion } from './fuse.js';
import { pathsAlong } from './paths.js';
import { adjustmentOf, degreesOf, SIGNAL_NAMES } from './signals.js';
import { subjectsFor } from './subject.js';
import { surroundingsAmong } from './surroundings.js';
import type { TextMatch } from './text-match.js';

export interface WeighOptions {
  readonly fusion: Fusion;
  readonly reference: Moment;
  /** A cross-encoder's logit for each document that it has read. */
  readonly judgements?: ReadonlyMap<DocumentId, number>;
  /** In place of the product's own, to try them, in the order of `SIGNAL_NAMES`. */
  readonly weights?: readonly number[];
}

/** A value is the odds to the power of this, which keeps the rules' factors near 1. */
const FLATTENING = 0.2;
/** About the span of a cross-encoder's logits over one query's first results. */
const LOGIT_SPAN = 10;

/** Measures each hit's signals, and values it by their weighted sum. */
export function weigh(
  analysis: QueryAnalysis,
  hits: Hits,
  text: TextMatch,
  options: WeighOptions,
): Contender[] {
  const { fusion, reference, judgements = new Map<DocumentId, number>() } = options;
  const matches = fuse(hits, text, fusion);
  const byId = new Map(matches.map((match) => [match.document.id, match]));
  const paths = pathsAlong(hits.links, byId, text);
  const surroundingsOf = surroundingsAmong(matches);
  const subjectOf = subjectsFor(analysis);
  const question = { ...analysis, text, now: reference.at };
  const weights = weightsFor(options);
  // What was not read counts as no better than the worst that was.
  const worst = Math.min(...judgements.values());

  return matches.map((match) => {
    const { document } = match;
    const logit = judgements.get(document.id);
    const path = paths.get(match);
    const degrees = degreesOf(
      {
        match,
        document,
        around: surroundingsOf(match),
        subject: subjectOf(document),
        path,
        judged: logit === undefined ? 0 : (logit - worst) / LOGIT_SPAN,
      },
      question,
    );
    const odds = degrees.reduce((sum, degree, at) => sum + degree * (weights[at] ?? 0), 0);
    const isBridged = (path?.bridged ?? 0) > 0;
    return { match, degrees, isBridged, value: Math.exp(FLATTENING * odds), rules: {} };
  });
}

/** The factors whose product is its value: the parts of the fused match, and each adjustment. */
export function factorsOf(
  { degrees, rules }: Contender,
  options: WeighOptions,
): Record<'match' | 'adjustments', Record<string, number>> {
  const weights = weightsFor(options);
  const match: Record<string, number> = {};
  const factors: Record<string, number> = {};
  SIGNAL_NAMES.forEach((signal, at) => {
    const name = adjustmentOf(signal);
    const odds = (degrees[at] ?? 0) * (weights[at] ?? 0);
    if (odds === 0) return;
    const factor = Math.exp(FLATTENING * odds);
    if (name === null) match[signal] = factor;
    else factors[name] = (factors[name] ?? 1) * factor;
  });
  return { match, adjustments: { ...factors, ...rules } };
}

function weightsFor({ weights, judgements }: WeighOptions): readonly number[] {
  const all: Record<SignalName, number | readonly [number, number]> = {
    ...WEIGHTS.fitted,
    ...WEIGHTS.chosen,
  };
  return (
    weights ??
    SIGNAL_NAMES.map((name) => all[name]).map((weight) =>
      typeof weight === 'number' ? weight : weight[judgements ? 1 : 0],
    )
  );
}
