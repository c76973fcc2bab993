import type { DocumentId } from '#contracts';
import type { Ranked } from './rank.js';

/** Each further result of one question counts for this much less, so that every question is heard. */
const TURN_TAKING = 0.85;

/** Joins the rankings of a compound query's questions. Each document keeps its best place. */
export function interleave(rankings: readonly (readonly Ranked[])[]): Ranked[] {
  const all = rankings.flatMap((ranking) =>
    ranking.map((ranked, at) => ({
      ...ranked,
      score: Math.round(ranked.score * TURN_TAKING ** Math.min(at, 10) * 10_000) / 10_000,
    })),
  );
  const placed = new Set<DocumentId>();
  return all
    .sort((a, b) => b.score - a.score)
    .filter(({ id, standsFor }) => {
      if (placed.has(id)) return false;
      for (const each of [id, ...standsFor]) placed.add(each);
      return true;
    });
}
