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

/** For each superseded claim of the messages, the memory that holds now, or else that one's source. */
export function successionsOf<Held extends Entry>(
  holdings: Holdings<Held>,
  entries: Iterable<Held>,
  scope: Scope,
): Succession<Held>[] {
  // A topic that has often changed has many outdated messages, and one long chain for them all.
  const chains = new Map<string, Held[]>();
  const chainOn = (topic: string): Held[] => {
    const chain = chains.get(topic) ?? chainOf(holdings, topic, scope);
    chains.set(topic, chain);
    return chain;
  };
  return [...entries].flatMap((entry) => successionsIn(entry, holdings, chainOn, scope));
}

function successionsIn<Held extends Entry>(
  { features }: Held,
  holdings: Holdings<Held>,
  chainOn: (topic: string) => Held[],
  scope: Scope,
): Succession<Held>[] {
  if (features.kind !== 'message' || features.outdatedAt === null) return [];
  return holdings.memoriesCiting(features.id).flatMap((claim) => {
    const memory = successorOf(claim, chainOn, scope);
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
  claim: Held,
  chainOn: (topic: string) => Held[],
  scope: Scope,
): Held | undefined {
  const { validFrom, validTo } = claim.bounds;
  if (validTo === null || claim.topic === null) return undefined;
  const chain = chainOn(claim.topic).filter((entry) => entry !== claim);
  const later = chain.filter(({ bounds }) => bounds.validFrom >= validTo);
  // Under `knownAt` the chain keeps its ended links, and all of them may have ended since.
  return (
    later.find(({ bounds }) => bounds.validTo === null) ??
    (scope.knownAt === null ? later[0] : later.at(-1)) ??
    (validTo === validFrom ? chain.at(-1) : undefined)
  );
}

function chainOf<Held extends Entry>(
  holdings: Holdings<Held>,
  topic: string,
  scope: Scope,
): Held[] {
  const unfiltered = { ...scope, tags: [], from: null, to: null };
  return holdings
    .memoriesOn(topic)
    .filter(({ bounds }) => isInScope(bounds, unfiltered))
    .sort((a, b) => a.bounds.validFrom - b.bounds.validFrom || newerFirst(a.features, b.features));
}
