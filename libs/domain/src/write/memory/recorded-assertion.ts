import type { AssertionContent, LinkKind, MemoryId, Quarantine } from '#contracts';
import { groupBy } from '../../collections/group-by.js';
import type { Marks } from '../../lifecycle/marks.js';
import type { MemoryStanding } from '../../lifecycle/standing.js';
import { calendarDateOf } from '../../time/index.js';
import { type Assertion, claimOf, foldTopic, type Span, trustOf } from '../fold/index.js';

export interface RecordedAssertion extends Assertion {
  readonly recordedAt: number;
  readonly said: AssertionContent;
  /** The store's to give. */
  readonly marks?: Marks;
}

/** A link as one of its memories has it, with what that one has gained from the other. */
export interface MemoryLink {
  readonly memoryId: MemoryId;
  readonly kind: LinkKind;
  readonly via: string;
  readonly keywords: readonly string[];
  readonly context: string;
}

/** A memory: a span with all that was said of it. */
export interface MemorySpan extends Span<RecordedAssertion> {
  /** These are the store's to give. A fold leaves them out. */
  readonly quarantine?: Quarantine | null;
  readonly conflictsWith?: readonly MemoryId[];
  readonly standing?: MemoryStanding | null;
  /** The assertions of the duplicates that were merged into it. */
  readonly absorbed?: readonly RecordedAssertion[];
  /** Only where they were asked for, and only to memories that are current. */
  readonly links?: readonly MemoryLink[];
}

export function recordedAssertion(
  id: MemoryId,
  said: AssertionContent,
  recorded: { readonly version: number; readonly recordedAt: number },
): RecordedAssertion {
  return {
    id,
    sequence: recorded.version,
    recordedAt: recorded.recordedAt,
    trust: trustOf(said.origin, said.pinned),
    saidAt: said.said.at,
    heldFrom: said.classification.heldFrom,
    position: said.sources[0].position + said.offset,
    amends: said.amends,
    said,
    ...claimOf(said.classification, said.occurredAt ?? calendarDateOf(said.said)),
  };
}

export function byChain(
  assertions: readonly RecordedAssertion[],
): Map<string, RecordedAssertion[]> {
  return groupBy(assertions, ({ said }) => said.chain);
}

export function foldChains(assertions: readonly RecordedAssertion[]): MemorySpan[] {
  return [...byChain(assertions).values()].flatMap((chain) => foldTopic(chain));
}
