import type { MessageId } from '#contracts';
import { isInScope, newerFirst, type Scope } from '#domain';
import type { Entry, Holdings } from './holdings.js';

export interface Succession<Held extends Entry> {
  readonly message: MessageId;
  readonly claim: Held;
  readonly successor: Held;
}

/** An answer need not share a word with its question. */
export function repliesTo<Held extends Entry>(
  holdings: Holdings<Held>,
  { features }: Held,
  scope: Scope,
): Held[] {
  if (features.kind !== 'message' || !features.cues.asks) return [];
  return holdings
    .messagesAt(features.place.sessionId, features.place.position + 1)
    .filter(({ bounds }) => isInScope(bounds, scope));
}

/** For each superseded claim of a message, the memory that holds now, or else that one's source. */
export function successionsOf<Held extends Entry>(
  holdings: Holdings<Held>,
  { features }: Held,
  scope: Scope,
): Succession<Held>[] {
  if (features.kind !== 'message' || features.outdatedAt === null) return [];
  return holdings.memoriesCiting(features.id).flatMap((claim) => {
    const memory = successorOf(holdings, claim, scope);
    if (memory?.features.kind !== 'memory') return [];
    if (isInScope(memory.bounds, scope))
      return [{ message: features.id, claim, successor: memory }];
    const sources = memory.features.sources
      .flatMap(({ messageId }) => holdings.find(messageId) ?? [])
      .sort((a, b) => newerFirst(a.features, b.features));
    const successor = sources.find(({ bounds }) => isInScope(bounds, scope));
    return successor ? [{ message: features.id, claim, successor }] : [];
  });
}

/** The first that began after the claim ended and still holds; for one that never held, any. */
function successorOf<Held extends Entry>(
  holdings: Holdings<Held>,
  claim: Held,
  scope: Scope,
): Held | undefined {
  const { validFrom, validTo } = claim.bounds;
  if (validTo === null || claim.topic === null) return undefined;
  const unfiltered = { ...scope, tags: [], from: null, to: null };
  const chain = holdings
    .memoriesOn(claim.topic)
    .filter((entry) => entry !== claim && isInScope(entry.bounds, unfiltered))
    .sort((a, b) => a.bounds.validFrom - b.bounds.validFrom || newerFirst(a.features, b.features));
  const later = chain.filter(({ bounds }) => bounds.validFrom >= validTo);
  // Under `knownAt` the chain keeps its ended links, and all of them may have ended since.
  return (
    later.find(({ bounds }) => bounds.validTo === null) ??
    (scope.knownAt === null ? later[0] : later.at(-1)) ??
    (validTo === validFrom ? chain.at(-1) : undefined)
  );
}
