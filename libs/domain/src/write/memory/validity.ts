import type { MemoryId } from '#contracts';
import type { Scope } from '../../recall/documents.js';
import { repeats } from '../fold/displace.js';
import { expiresAtOf } from './describe-memory.js';
import type { MemorySpan } from './recorded-assertion.js';

/** Whether it held at `asOf`, or with none, whether it is current at `now`. */
export function holds(span: MemorySpan, asOf: number | null, now: number): boolean {
  if (isHidden(span)) return false;
  const expiresAt = expiresAtOf(span);
  if (expiresAt !== null && expiresAt <= (asOf ?? now)) return false;
  if (asOf === null) return span.validTo === null;
  return span.validFrom <= asOf && (span.validTo === null || asOf < span.validTo);
}

/** Whether no recall may serve it, whatever time it asks about. */
export function isHidden({ quarantine, standing }: MemorySpan): boolean {
  return Boolean(quarantine) || standing?.shelf === 'forgotten' || standing?.shelf === 'unfounded';
}

/** The store's side of `isInScope`. */
export function mayBeRecalled(span: MemorySpan, { asOf, knownAt, now, archive }: Scope): boolean {
  const shelf = span.standing?.shelf;
  if (shelf === 'archived' && !archive) return false;
  if (shelf === 'expired' && archive && asOf === null) return span.validTo === null;
  return holds(span, asOf, knownAt ?? now);
}

/** When its claim stopped holding. An edit that leaves the claim as it was does not end it. */
export function claimEndOf(
  span: MemorySpan,
  all: ReadonlyMap<MemoryId, MemorySpan>,
): number | null {
  const next = span.supersededBy && all.get(span.supersededBy);
  const isCarriedOn =
    next && span.reason === 'edited' && repeats(next.assertions[0], span.assertions[0]);
  return isCarriedOn ? claimEndOf(next, all) : span.validTo;
}

/** The spans that forward pointers join to `id`. Values that merely coexist with it are left out. */
export function versionChainOf(id: MemoryId, spans: readonly MemorySpan[]): MemorySpan[] {
  const next = new Map(spans.map((span) => [span.id, span.supersededBy]));
  const headOf = (start: MemoryId): MemoryId => {
    let head = start;
    for (let later = next.get(head); later; later = next.get(head)) head = later;
    return head;
  };
  const head = headOf(id);
  return spans.filter((span) => headOf(span.id) === head);
}
