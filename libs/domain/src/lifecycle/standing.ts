import { z } from 'zod';
import { MemoryId } from '#contracts';
import { groupBy } from '../collections/group-by.js';
import { gistOf } from '../write/memory/describe-memory.js';
import type { RecordedAssertion } from '../write/memory/recorded-assertion.js';
import type { Span } from '../write/fold/index.js';
import { type Marks, Yield } from './marks.js';

/** Where a memory has been put. What is `unfounded` was derived from something that holds no more. */
export const Shelf = z.enum(['forgotten', 'unfounded', 'expired', 'archived']);
export type Shelf = z.infer<typeof Shelf>;

/** What the marks on a memory's assertions, and on those around it, come to. */
export const MemoryStanding = z.object({
  shelf: Shelf.nullable(),
  expiresAt: z.number().nullable(),
  usedAt: z.number().nullable(),
  servedAt: z.number().nullable(),
  isSpared: z.boolean(),
  yields: Yield.nullable(),
  /** The duplicates that were merged into it. */
  absorbed: z.array(MemoryId),
  rivals: z.array(MemoryId),
  /** When its claim stopped holding, if a consolidation found that it had. */
  overruledAt: z.number().nullable(),
});
export type MemoryStanding = z.infer<typeof MemoryStanding>;

export interface MarkedAssertion extends RecordedAssertion {
  readonly marks: Marks;
  /** When its claim stopped holding, by its topic's fold. */
  readonly outdatedAt: number | null;
}

export type MarkedSpan = Span<MarkedAssertion>;

/** Of an assertion that something was derived from. */
export type Footing = 'sound' | 'forgotten' | 'gone';

/** The other assertions on which an assertion's standing depends, but for its evidence. */
export function reliedOnBy({ yields, disputes = [] }: Marks): MemoryId[] {
  return [...(yields ? [yields.to] : []), ...disputes.map((each) => each.with)];
}

/** `spans` are as their folds have them, and hold all that any of them relies on or is relied on by. */
export class Standings {
  private readonly byAssertion: ReadonlyMap<MemoryId, MarkedSpan>;
  private readonly duplicates: ReadonlyMap<MemoryId, MarkedSpan[]>;
  private readonly disputes: ReadonlyMap<MemoryId, { rival: MarkedSpan }[]>;

  constructor(
    spans: readonly MarkedSpan[],
    private readonly footingOf: (id: MemoryId) => Footing,
  ) {
    this.byAssertion = new Map(
      spans.flatMap((span) => span.assertions.map(({ id }) => [id, span])),
    );
    this.duplicates = groupBy(spans, (span) => this.survivorOf(span).id);
    const pairs = spans.flatMap((span) =>
      span.assertions
        .flatMap(({ marks }) => marks.disputes ?? [])
        .flatMap((dispute) => {
          const rival = this.byAssertion.get(dispute.with);
          return rival && rival !== span
            ? [
                { span, rival },
                { span: rival, rival: span },
              ]
            : [];
        }),
    );
    this.disputes = groupBy(pairs, ({ span }) => span.id);
  }

  of(span: MarkedSpan): MemoryStanding {
    const absorbed = (this.duplicates.get(span.id) ?? []).filter(
      (each) => each !== span && !all(each, 'forgotten'),
    );
    const marks = [span, ...absorbed].flatMap(({ assertions }) =>
      assertions.map((each) => each.marks),
    );
    const rivals = (this.disputes.get(span.id) ?? [])
      .map(({ rival }) => rival)
      .filter((rival) => this.stands(span) && this.stands(rival));
    return {
      shelf: this.shelfOf(span),
      expiresAt: expiryOf(span),
      usedAt: latestOf(marks.map(({ usedAt }) => usedAt)),
      servedAt: latestOf(marks.map(({ servedAt }) => servedAt)),
      isSpared: marks.some(({ spared }) => spared),
      yields: this.yieldOf(span),
      absorbed: absorbed.map(({ id }) => id).sort(),
      rivals: [...new Set(rivals.map(({ id }) => id))].sort(),
      overruledAt: this.overruledAt(span),
    };
  }

  private stands(span: MarkedSpan): boolean {
    return span.validTo === null && !this.winnerOver(span) && !all(span, 'forgotten');
  }

  private shelfOf(span: MarkedSpan): Shelf | null {
    const footings = span.assertions
      .flatMap(({ said }) => said.derivation?.restsOn ?? [])
      .map(({ memoryId }) => this.footingOf(memoryId));
    // Deriving it again is not saying it again.
    const isDisowned = span.assertions.some(
      ({ said, marks }) => said.derivation && marks.forgotten,
    );
    if (
      isDisowned ||
      all(span, 'forgotten') ||
      all(this.survivorOf(span), 'forgotten') ||
      footings.includes('forgotten')
    )
      return 'forgotten';
    if (footings.includes('gone')) return 'unfounded';
    if (all(span, 'ended')) return 'expired';
    return all(span, 'archivedBy') ? 'archived' : null;
  }

  /** Its own topic has the last word, and saying it again opens the matter anew. */
  private winnerOver(span: MarkedSpan): { winner: MarkedSpan; mark: Yield } | null {
    const mark =
      span.validTo === null && all(span, 'yields') ? span.assertions[0].marks.yields : undefined;
    const winner = mark && this.byAssertion.get(mark.to);
    return winner && winner !== span ? { winner, mark } : null;
  }

  /** What it was merged into, however indirectly, or else itself. */
  private survivorOf(span: MarkedSpan): MarkedSpan {
    const passed = new Set<MarkedSpan>();
    for (let at = span; !passed.has(at);) {
      passed.add(at);
      const next = this.winnerOver(at);
      if (next?.mark.reason !== 'merged') return at;
      at = next.winner;
    }
    // Only an edited export leads in a circle.
    return span;
  }

  private yieldOf(span: MarkedSpan): Yield | null {
    const found = this.winnerOver(span);
    if (!found) return null;
    const { reason, recordedAt } = found.mark;
    const winner = reason === 'merged' ? this.survivorOf(span) : found.winner;
    if (winner === span) return null;
    const at = reason === 'merged' ? winner.validFrom : found.mark.at;
    return { to: winner.id, reason, at: Math.max(at, span.validFrom), recordedAt };
  }

  /** A duplicate's claim lasts as long as that of the memory that it went into. */
  private overruledAt(span: MarkedSpan): number | null {
    const survivor = this.survivorOf(span);
    const folded = survivor === span ? null : survivor.assertions[0].outdatedAt;
    return folded ?? this.yieldOf(survivor)?.at ?? null;
  }
}

function all({ assertions }: MarkedSpan, mark: keyof Marks): boolean {
  return assertions.every(({ marks }) => marks[mark] !== undefined);
}

function expiryOf(span: MarkedSpan): number | null {
  if (all(span, 'ended')) return latestOf(span.assertions.map(({ marks }) => marks.ended?.at));
  return all(span, 'unending') ? null : gistOf(span).latest.expiresAt;
}

function latestOf(times: readonly (number | undefined)[]): number | null {
  return times.reduce<number | null>(
    (latest, time) => (time === undefined ? latest : Math.max(time, latest ?? time)),
    null,
  );
}
