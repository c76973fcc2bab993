import type { DocumentId, MemoryId, MessageId } from '#contracts';
import type { Hits } from '../hits.js';
import type { QueryAnalysis } from '../query/analyse-query.js';
import { confidenceIn } from './confidence.js';
import { adjustTo, byValue, type Contender } from './contender.js';
import { onePlaceEach, type Slot } from './one-place-each.js';
import { demoteOutdated } from './outdated.js';
import { orderRivals } from './rivals.js';
import { spreadOverSessions } from './spread.js';
import { TextMatch } from './text-match.js';
import { factorsOf, weigh, type WeighOptions } from './weigh.js';

export interface RankOptions extends WeighOptions {
  readonly asOf: number | null;
}

export interface Explanation {
  readonly channels: Record<string, { readonly rank: number; readonly score: number }>;
  /** The factors of the fused match. */
  readonly match: Record<string, number>;
  /** What each adjustment multiplied the fused match by. */
  readonly adjustments: Record<string, number>;
}

export type Ranked = (
  | { readonly kind: 'memory'; readonly id: MemoryId }
  | { readonly kind: 'message'; readonly id: MessageId }
) & {
  readonly score: number;
  /** Its sources or memories that have no place of their own, best first. Often none. */
  readonly standsFor: readonly DocumentId[];
  readonly explain: () => Explanation;
};

/** How far an exact match is put ahead of the next best. */
const EXACT_LEAD = 1.1;
/** The scale of scores is set by the surest of this many leading hits. */
const LEADERS = 5;

/** Orders what a search found, best first. */
export function rank(analysis: QueryAnalysis, hits: Hits, options: RankOptions): Ranked[] {
  const text = new TextMatch(analysis, hits.statistics);
  const contenders = weigh(analysis, hits, text, options);
  demoteOutdated(contenders, hits.replacements, text, options.asOf);
  const foundExact = promoteExact(contenders, analysis);

  const ranked = withoutIdleSuccessors(contenders, hits).sort(byValue);
  const slots = onePlaceEach(ranked, text);
  orderRivals(slots, analysis.looksBack);
  slots.sort((a, b) => byValue(a.lead, b.lead));
  if (analysis.wantsSeveral) {
    spreadOverSessions(slots);
    slots.sort((a, b) => byValue(a.lead, b.lead));
  }

  const confidences = ranked.slice(0, LEADERS).map(({ match }) => confidenceIn(match, text));
  const topScore = foundExact ? 1 : Math.max(...confidences);
  const topValue = slots[0]?.lead.value ?? 1;
  // Squared, because surroundings lend even a stray hit a fair share of the best value.
  return slots.map((slot) => resultOf(slot, topScore * (slot.lead.value / topValue) ** 2, options));
}

function promoteExact(contenders: readonly Contender[], { fingerprint }: QueryAnalysis): boolean {
  const exact = contenders.filter(
    ({ match: { document }, rules }) =>
      document.kind === 'memory' && document.fingerprint === fingerprint && !('outdated' in rules),
  );
  if (exact.length === 0) return false;
  const best = Math.max(...contenders.map(({ value }) => value));
  for (const contender of exact) adjustTo(contender, 'exact', best * EXACT_LEAD);
  return true;
}

/** A successor that no channel listed is a hit only if the query was after what it replaced. */
function withoutIdleSuccessors(contenders: readonly Contender[], hits: Hits): Contender[] {
  const successors = new Set(hits.replacements.map(({ successor }) => successor));
  return contenders.filter(
    ({ match: { document, channels }, rules }) =>
      !successors.has(document.id) ||
      'replacesOutdated' in rules ||
      Object.keys(channels).length > 0,
  );
}

function resultOf(
  { lead, shown, standsFor }: Slot,
  unrounded: number,
  options: RankOptions,
): Ranked {
  const inFigures = (part: 'match' | 'adjustments'): Record<string, number> =>
    Object.fromEntries(
      Object.entries(factorsOf(lead, options)[part]).map(([name, factor]) => [
        name,
        rounded(factor),
      ]),
    );
  const explain = (): Explanation => ({
    channels: Object.fromEntries(
      Object.entries(lead.match.channels).map(([name, { rank, score }]) => [
        name,
        { rank, score: rounded(score) },
      ]),
    ),
    match: inFigures('match'),
    adjustments: inFigures('adjustments'),
  });
  const { document } = shown.match;
  const score = rounded(unrounded);
  return document.kind === 'memory'
    ? { kind: 'memory', id: document.id, score, standsFor, explain }
    : { kind: 'message', id: document.id, score, standsFor, explain };
}

function rounded(value: number): number {
  return Math.round(value * 10_000) / 10_000;
}
