import type { MessageId } from '#contracts';
import { newerFirst } from '#domain';
import type { Admits } from './channels.js';
import type { Corpus, Entry } from './corpus.js';

export interface Succession {
  readonly message: MessageId;
  readonly claim: Entry;
  readonly successor: Entry;
}

/** An answer need not share a word with its question. */
export function repliesTo(corpus: Corpus, { features }: Entry, admits: Admits): Entry[] {
  if (features.kind !== 'message' || !features.cues.asks) return [];
  return corpus.messagesAt(features.place.sessionId, features.place.position + 1).filter(admits);
}

/** For each superseded claim of a message, what holds in its place. */
export function successionsOf(corpus: Corpus, { features }: Entry, admits: Admits): Succession[] {
  if (features.kind !== 'message' || features.outdatedAt === null) return [];
  return corpus.memoriesCiting(features.id).flatMap((claim) => {
    const successor = successorOf(corpus, claim, admits);
    return successor ? [{ message: features.id, claim, successor }] : [];
  });
}

/** The first to hold after the claim ended; or, if a more trusted one outranked it, the latest. */
function successorOf(corpus: Corpus, claim: Entry, admits: Admits): Entry | undefined {
  const { validFrom, validTo } = claim.bounds;
  if (validTo === null || claim.topic === null) return undefined;
  const chain = corpus
    .memoriesOn(claim.topic)
    .filter((entry) => entry !== claim && admits(entry))
    .sort((a, b) => a.bounds.validFrom - b.bounds.validFrom || newerFirst(a.features, b.features));
  const later = chain.find(({ bounds }) => bounds.validFrom >= validTo);
  return later ?? (validTo === validFrom ? chain.at(-1) : undefined);
}
