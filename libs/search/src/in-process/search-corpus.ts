import { isInScope, type Hit, type Hits, type Listed, type Occurrence } from '#domain';
import type { Replacement, SearchRequest } from '#domain';
import { bestByKey, bestByText, bestByVector, scoreText, type Admits } from './channels.js';
import type { Corpus, Entry } from './corpus.js';
import type { Scored } from './leaders.js';
import { repliesTo, successionsOf, type Succession } from './related.js';

/** Replies are fetched for this many of the messages that match best by text. */
const LEADING_MESSAGES = 30;

export function searchCorpus(corpus: Corpus, request: SearchRequest): Hits {
  const { depth, scope } = request;
  const admits: Admits = ({ bounds }) => isInScope(bounds, scope);
  const text = scoreText(corpus, request.terms);
  const byText = (kind: 'memory' | 'message'): Scored[] =>
    bestByText(corpus, text, depth, (entry) => entry.features.kind === kind && admits(entry));
  const lists = {
    memoryText: byText('memory'),
    topicKey: bestByKey(corpus, request.keys, depth, admits),
    messageText: byText('message'),
    vector: bestByVector(corpus, request.queryVector, depth, admits),
    hypothesis: bestByVector(corpus, request.hypothesisVector, depth, admits),
  };

  const entries = new Set(Object.values(lists).flatMap((list) => list.map(({ entry }) => entry)));
  for (const { entry } of lists.messageText.slice(0, LEADING_MESSAGES)) {
    for (const reply of repliesTo(corpus, entry, scope)) entries.add(reply);
  }
  const successions = [...entries].flatMap((entry) => successionsOf(corpus, entry, scope));
  for (const { successor } of successions) entries.add(successor);

  const replaced = new Set(successions.map(({ message }) => message));
  const hits = [...entries].map((entry) => {
    const hit = hitOf(corpus, entry, request);
    const { document } = hit;
    // At `knownAt`, a message was outdated only if what replaced it had been recorded.
    return scope.knownAt !== null && document.kind === 'message' && !replaced.has(document.id)
      ? { ...hit, document: { ...document, outdatedAt: null } }
      : hit;
  });
  return {
    depth,
    channels: {
      memoryText: lists.memoryText.map(listed),
      topicKey: lists.topicKey.map(listed),
      messageText: lists.messageText.map(listed),
      vector: lists.vector.map(listed),
      hypothesis: lists.hypothesis.map(listed),
    },
    documents: new Map(hits.map((hit) => [hit.document.id, hit])),
    replacements: successions.flatMap((succession) => replacementOf(corpus, succession, request)),
    statistics: text.statistics,
  };
}

function listed({ entry, score }: Scored): Listed {
  return { id: entry.features.id, score };
}

function hitOf(corpus: Corpus, entry: Entry, request: SearchRequest): Hit {
  const occurrences = new Map<string, Occurrence>();
  for (const { term } of request.terms) {
    const occurrence = corpus.postings.occurrence(term, entry.slot);
    if (occurrence) occurrences.set(term, occurrence);
  }
  const queryWidth = (request.queryVector ?? request.hypothesisVector)?.length;
  const embedded = entry.vectors.some(({ width }) => width === queryWidth);
  return { document: entry.features, occurrences, embedded };
}

function replacementOf(
  corpus: Corpus,
  { message, claim, successor }: Succession,
  request: SearchRequest,
): Replacement[] {
  if (claim.features.kind !== 'memory') return [];
  const claimTerms = [...hitOf(corpus, claim, request).occurrences.keys()];
  return [{ message, claim: claim.features.id, claimTerms, successor: successor.features.id }];
}
