import type { MessageId } from '#contracts';
import { isInScope, newerFirst, type Scope } from '#domain';
import type { Corpus, Entry } from './corpus.js';

export interface Succession {
  readonly message: MessageId;
  readonly claim: Entry;
  readonly successor: Entry;
}

/** An answer need not share a word with its question. */
export function repliesTo(corpus: Corpus, { features }: Entry, scope: Scope): Entry[] {
  if (features.kind !== 'message' || !features.cues.asks) return [];
  return corpus
    .messagesAt(features.place.sessionId, features.place.position + 1)
    .filter(({ bounds }) => isInScope(bounds, scope));
}

/** For each superseded claim of a message, the memory that holds now, or else that one's source. */
export function successionsOf(corpus: Corpus, { features }: Entry, scope: Scope): Succession[] {
  if (features.kind !== 'message' || features.outdatedAt === null) return [];
  return corpus.memoriesCiting(features.id).flatMap((claim) => {
    const memory = successorOf(corpus, claim, scope);
    if (memory?.features.kind !== 'memory') return [];
    const sources = memory.features.sources
      .flatMap(({ messageId }) => corpus.find(messageId) ?? [])
      .sort((a, b) => newerFirst(a.features, b.features));
    const successor = [memory, ...sources].find(({ bounds }) => isInScope(bounds, scope));
    return successor ? [{ message: features.id, claim, successor }] : [];
  });
}

/** The first that began after the claim ended and still holds; for one that never held, any. */
function successorOf(corpus: Corpus, claim: Entry, scope: Scope): Entry | undefined {
  const { validFrom, validTo } = claim.bounds;
  if (validTo === null || claim.topic === null) return undefined;
  const unfiltered = { ...scope, tags: [], from: null, to: null };
  const chain = corpus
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
