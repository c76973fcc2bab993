import type { Channel, Hit, Hits, Listed, Occurrence, Replacement } from '#domain';
import type { SearchRequest, TermStatistics } from '#domain';
import { GraphWalk } from './graph.js';
import type { Entry, Holdings } from './holdings.js';
import type { Scored } from './leaders.js';
import { repliesTo, type Succession, successionsOf } from './related.js';

/** Replies are fetched for this many of the messages that match best by text. */
const LEADING_MESSAGES = 30;

export type Lists<Held extends Entry> = Readonly<
  Record<Exclude<Channel, 'graph'>, readonly Scored<Held>[]>
>;

/** The graph is walked from the leaders of the lists that can hold a direct match. */
export function walkFrom<Held extends Entry>(
  lists: Lists<Held>,
  request: SearchRequest,
  { documents }: TermStatistics,
): GraphWalk<Held> {
  const { topicKey, memoryText, messageText, vector } = lists;
  return new GraphWalk([topicKey, memoryText, messageText, vector], request, documents);
}

/** Adds to the channels' lists the replies and successors that go with them. */
export function hitsOf<Held extends Entry>(
  holdings: Holdings<Held>,
  lists: Lists<Held>,
  walk: GraphWalk<Held>,
  statistics: TermStatistics,
  request: SearchRequest,
): Hits {
  const { depth, scope } = request;
  const entries = new Set(walk.reached.keys());
  for (const list of Object.values(lists)) for (const { entry } of list) entries.add(entry);
  for (const { entry } of lists.messageText.slice(0, LEADING_MESSAGES)) {
    for (const reply of repliesTo(holdings, entry, scope)) entries.add(reply);
  }
  const successions = successionsOf(holdings, entries, scope);
  for (const { successor } of successions) entries.add(successor);

  const replaced = new Set(successions.map(({ message }) => message));
  const hits = [...entries].map((entry) => {
    const hit = hitOf(holdings, entry, request);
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
      time: lists.time.map(listed),
      graph: walk.listed,
    },
    documents: new Map(hits.map((hit) => [hit.document.id, hit])),
    replacements: successions.flatMap((succession) => replacementOf(holdings, succession, request)),
    links: walk.links,
    statistics,
  };
}

function listed({ entry, score }: Scored<Entry>): Listed {
  return { id: entry.features.id, score };
}

function hitOf<Held extends Entry>(
  holdings: Holdings<Held>,
  entry: Held,
  request: SearchRequest,
): Hit {
  const occurrences = new Map<string, Occurrence>();
  for (const { term } of request.terms) {
    const occurrence = holdings.occurrence(entry, term);
    if (occurrence) occurrences.set(term, occurrence);
  }
  const query = request.queryVector ?? request.hypothesisVector;
  const embedded = query !== null && holdings.isComparable(entry, query);
  return { document: entry.features, occurrences, embedded };
}

function replacementOf<Held extends Entry>(
  holdings: Holdings<Held>,
  { message, claim, successor }: Succession<Held>,
  request: SearchRequest,
): Replacement[] {
  if (claim.features.kind !== 'memory') return [];
  const claimTerms = [...hitOf(holdings, claim, request).occurrences.keys()];
  return [{ message, claim: claim.features.id, claimTerms, successor: successor.features.id }];
}
