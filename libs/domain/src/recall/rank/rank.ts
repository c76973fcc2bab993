import type { DocumentId, MemoryId, MessageId, Moment } from '#contracts';
import type { Hits } from '../hits.js';
import type { QueryAnalysis } from '../query/analyse-query.js';
import { confidenceIn } from './confidence.js';
import { adjustTo, byValue, type Contender } from './contender.js';
import { fuse, type Fusion } from './fuse.js';
import { onePlaceEach, type Slot } from './one-place-each.js';
import { demoteOutdated } from './outdated.js';
import { putNewerRivalsFirst } from './rivals.js';
import { applySignals } from './signals.js';
import { addSurroundings } from './surroundings.js';
import { TextMatch } from './text-match.js';

export interface RankOptions {
  readonly fusion: Fusion;
  readonly reference: Moment;
  readonly asOf: number | null;
}

export interface Explanation {
  readonly channels: Record<string, { readonly rank: number; readonly score: number }>;
  /** What each adjustment multiplied the fused match by. */
  readonly adjustments: Record<string, number>;
}

export type Ranked = (
  | { readonly kind: 'memory'; readonly id: MemoryId }
  | { readonly kind: 'message'; readonly id: MessageId }
) & {
  readonly score: number;
  readonly explanation: Explanation;
  /** Its sources or memories that have no place of their own, best first. Often none. */
  readonly standsFor: readonly DocumentId[];
};

/** How far an exact match is put ahead of the next best. */
const EXACT_LEAD = 1.1;
/** The scale of scores is set by the surest of this many leading hits. */
const LEADERS = 5;

/** Orders what a search found, best first. */
export function rank(analysis: QueryAnalysis, hits: Hits, options: RankOptions): Ranked[] {
  const text = new TextMatch(analysis, hits.statistics);
  const contenders = fuse(analysis, hits, text, options.fusion);
  const byId = new Map(contenders.map((contender) => [contender.document.id, contender]));
  addSurroundings(contenders, text);
  for (const contender of contenders) applySignals(contender, analysis, options.reference);
  demoteOutdated(byId, hits.replacements, text, options.asOf);
  const foundExact = promoteExact(contenders, analysis);

  const ranked = contenders.filter(({ value }) => value > 0).sort(byValue);
  const slots = onePlaceEach(ranked, text);
  if (!analysis.looksBack) putNewerRivalsFirst(slots);
  slots.sort((a, b) => byValue(a.lead, b.lead));

  const confidences = ranked.slice(0, LEADERS).map((leader) => confidenceIn(leader, text));
  const topScore = foundExact ? 1 : Math.max(...confidences);
  const topValue = slots[0]?.lead.value ?? 1;
  // Squared, because surroundings lend even a stray hit a fair share of the best value.
  return slots.map((slot) => resultOf(slot, topScore * (slot.lead.value / topValue) ** 2));
}

function promoteExact(contenders: readonly Contender[], { fingerprint }: QueryAnalysis): boolean {
  const exact = contenders.filter(
    ({ document, adjustments }) =>
      document.kind === 'memory' &&
      document.fingerprint === fingerprint &&
      !('outdated' in adjustments),
  );
  const best = Math.max(...contenders.map(({ value }) => value));
  for (const contender of exact) adjustTo(contender, 'exact', best * EXACT_LEAD);
  return exact.length > 0;
}

function resultOf({ lead, shown: { document }, standsFor }: Slot, unrounded: number): Ranked {
  const explanation: Explanation = { channels: {}, adjustments: {} };
  for (const [channel, { rank, score }] of Object.entries(lead.channels)) {
    explanation.channels[channel] = { rank, score: rounded(score) };
  }
  for (const [name, factor] of Object.entries(lead.adjustments)) {
    explanation.adjustments[name] = rounded(factor);
  }
  const score = rounded(unrounded);
  return document.kind === 'memory'
    ? { kind: 'memory', id: document.id, score, explanation, standsFor }
    : { kind: 'message', id: document.id, score, explanation, standsFor };
}

function rounded(value: number): number {
  return Math.round(value * 10_000) / 10_000;
}
