import type { AssertionContent, Candidate, Derivation } from '#contracts';
import type { Derived } from '../consolidate/index.js';
import { chainKey } from '../write/fold/index.js';
import type { MemorySpan } from '../write/memory/recorded-assertion.js';
import { isHidden } from '../write/memory/validity.js';
import { isInPlay, lastSaidAt } from './pairs.js';

const KINDS = {
  recurrence: 'distilled',
  reflection: 'reflected',
  procedure: 'procedure',
  attempt: 'attempt',
} as const;
/** Past this a new version begins, so that a memory does not come to cite years of evidence. */
const MAX_RENEWALS: number = 20;
const VERSION_MARK: string = ' #';

/** No statement's chain is ever this, so nothing derived can supersede what somebody said. */
export function chainOfDerived({ candidate: { classification, occurredAt } }: Derived): string {
  const occasion = classification.type === 'event' ? [classification.value, occurredAt] : [];
  return JSON.stringify(['derived', chainKey(classification), ...occasion]);
}

export interface Placed {
  readonly candidate: Candidate;
  readonly kind: Derivation['kind'];
  /** When it counts as said. */
  readonly at: number;
}

/**
 * How a derivation joins the `earlier` memories of its chain: it renews the one that says the same,
 * and else follows them. Null if it is no news, or if a caller has undone or forgotten its like.
 */
export function placeDerived(
  derived: Derived,
  saidAt: number,
  earlier: readonly MemorySpan[],
): Placed | null {
  const { candidate, evidence } = derived;
  const claim = candidate.classification.value ?? '';
  const valueOf = ({ assertions }: MemorySpan): string =>
    assertions[0].said.classification.value ?? '';
  const saysTheSame = (span: MemorySpan): boolean =>
    valueOf(span).slice(0, valueOf(span).lastIndexOf(VERSION_MARK)) === claim;

  // Other steps to the same goal are another matter. Another wording of a reflection is not.
  const refused = earlier.filter(
    ({ assertions, quarantine }) => quarantine ?? assertions.some(({ marks }) => marks?.forgotten),
  );
  if (refused.some((span) => evidence.length > 0 || saysTheSame(span))) return null;

  const current = earlier.find(isInPlay);
  const same = current && saysTheSame(current) ? current : undefined;
  if (!isNews(derived, earlier, same)) return null;

  // What stands for memories follows the last version, even if the latest of them has since gone.
  const at =
    evidence.length === 0
      ? saidAt
      : Math.max(saidAt, ...earlier.map((span) => lastSaidAt(span) + 1));
  const value =
    same && same.assertions.length < MAX_RENEWALS ? valueOf(same) : `${claim}${VERSION_MARK}${at}`;
  return {
    kind: KINDS[derived.kind],
    at,
    candidate: { ...candidate, classification: { ...candidate.classification, value } },
  };
}

function isNews(
  { kind, candidate, evidence }: Derived,
  earlier: readonly MemorySpan[],
  same: MemorySpan | undefined,
): boolean {
  const sayingsOf = (spans: readonly MemorySpan[]): AssertionContent[] =>
    spans.flatMap(({ assertions }) => assertions.map(({ said }) => said));
  if (evidence.length === 0)
    return !sayingsOf(earlier).some(
      ({ sources }) => sources[0].messageId === candidate.citations[0]?.messageId,
    );

  // A version that has lost its footing gives way to one from the evidence that is left.
  const last = earlier.find(({ validTo, standing }) => validTo === null || standing?.yields);
  if (!last || isHidden(last)) return true;
  const known = new Set(
    sayingsOf(earlier).flatMap(
      ({ derivation }) => derivation?.restsOn.map(({ memoryId }) => memoryId) ?? [],
    ),
  );
  const fresh = evidence.filter((id) => !known.has(id)).length;
  return kind === 'reflection' && same ? 2 * fresh >= evidence.length : fresh > 0;
}
