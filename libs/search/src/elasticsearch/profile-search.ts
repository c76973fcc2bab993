import type { MemoryId } from '#contracts';
import { CHANNELS, contentTermsOf, type Hits, type SearchRequest } from '#domain';
import type { TermStatistics, WeightedTerm } from '#domain';
import { hitsOf, walkFrom } from '../hits-of.js';
import { Leaders, type Scored } from '../leaders.js';
import { mostSimilar, SIMILAR_DEPTH_FACTOR } from '../most-similar.js';
import { type Among, type DocumentSource, NotIndexedError, type ObserveChannel } from '../port.js';
import { type ChannelPlan, Channels } from './channels.js';
import { Fetched, type FetchedEntry } from './fetched.js';
import { filtersFor, IS_AMONG, ofKind, type Query, range } from './filters.js';
import { MARK_SEARCH, markIn, type ProfileReader, type Reply } from './profile-reader.js';
import { statisticsIn, statisticsSearch } from './statistics.js';

interface Answers {
  readonly replies: ReadonlyMap<ChannelPlan, readonly Reply[]>;
  readonly statistics: TermStatistics;
  /** What any further read must filter by. */
  readonly current: readonly Query[];
}

/** One round trip for the channels and one for each hop of the graph, then replies and successors. */
export async function searchProfile(
  reader: ProfileReader,
  source: DocumentSource,
  request: SearchRequest,
  observe: ObserveChannel,
): Promise<Hits> {
  const { terms, keys } = request;
  const fetched = new Fetched(source, [...terms, ...keys]);
  const channels = new Channels(source, fetched, request.depth);
  const inScope = filtersFor(request.scope);
  const plans = {
    memoryText: channels.text(terms, [ofKind('memory'), ...inScope]),
    topicKey: channels.key(keys, inScope),
    messageText: channels.text(terms, [ofKind('message'), ...inScope]),
    vector: channels.vector(request.queryVector, inScope),
    hypothesis: channels.vector(request.hypothesisVector, inScope),
    time: channels.time(request.dates, request.queryVector, inScope),
  };
  const answers = await ask(reader, Object.values(plans), terms);
  for (const channel of CHANNELS) {
    const replies = channel === 'graph' ? [] : (answers.replies.get(plans[channel]) ?? []);
    if (replies.length > 0) observe(channel, secondsOf(replies));
  }

  const lists = {
    memoryText: listOf(plans.memoryText, answers, fetched),
    topicKey: listOf(plans.topicKey, answers, fetched),
    messageText: listOf(plans.messageText, answers, fetched),
    vector: listOf(plans.vector, answers, fetched),
    hypothesis: listOf(plans.hypothesis, answers, fetched),
    time: listOf(plans.time, answers, fetched),
  };
  const walk = walkFrom(lists, request, answers.statistics);
  while (walk.entities.length > 0) {
    const { entities } = walk;
    const mentions = entities.map((entity) => channels.mentions(entity, terms, inScope));
    const counted = entities.map((term) => ({ term, weight: 1 }));
    const hop = await ask(reader, mentions, counted, answers.current);
    observe('graph', secondsOf([...hop.replies.values()].flat()));
    const scored = { ...hop, statistics: answers.statistics };
    const best = mentions.map((plan) => listOf(plan, scored, fetched));
    walk.hop((entity) => ({
      frequency: hop.statistics.frequencies.get(entity) ?? 0,
      best: best[entities.indexOf(entity)] ?? [],
    }));
  }
  for (;;) {
    const hits = hitsOf(fetched, lists, walk, answers.statistics, request);
    if (!(await fetched.followLinks(reader, answers.current))) return hits;
  }
}

export async function similarMemories(
  reader: ProfileReader,
  source: DocumentSource,
  {
    text,
    vector,
    limit,
    among,
  }: { text: string; vector: Float32Array | null; limit: number; among: Among },
): Promise<MemoryId[]> {
  const terms = contentTermsOf(text);
  const fetched = new Fetched(source, terms);
  const channels = new Channels(source, fetched, limit * SIMILAR_DEPTH_FACTOR);
  const filters = [ofKind('memory'), ...IS_AMONG[among]];
  const plans = [channels.text(terms, filters), channels.vector(vector, filters)];
  const answers = await ask(reader, plans, terms);
  return mostSimilar(
    plans.map((plan) => listOf(plan, answers, fetched)),
    limit,
  );
}

async function ask(
  reader: ProfileReader,
  plans: readonly ChannelPlan[],
  terms: readonly WeightedTerm[],
  current: readonly Query[] = [],
): Promise<Answers> {
  const [marked, counted, ...rest] = await reader.search([
    MARK_SEARCH,
    statisticsSearch(reader.profileId, terms, current),
    ...plans
      .flatMap(({ searches }) => searches)
      .map((search) => ({ ...search, filters: [...search.filters, ...current] })),
  ]);
  const mark = markIn(marked);
  if (!mark) throw new NotIndexedError('The search index does not hold this profile yet.');
  const { statistics, earliestEpoch } = statisticsIn(counted, terms);
  // A writer from an earlier epoch has woken up, and what it wrote has not been buried yet.
  if (earliestEpoch < mark.epoch)
    return ask(reader, plans, terms, [range('epoch', 'gte', mark.epoch)]);
  const replies = new Map(plans.map((plan) => [plan, rest.splice(0, plan.searches.length)]));
  return { replies, statistics, current };
}

function listOf(
  plan: ChannelPlan,
  { replies, statistics }: Answers,
  fetched: Fetched,
): Scored<FetchedEntry>[] {
  const hits = (replies.get(plan) ?? []).flatMap((reply) => reply.hits.hits);
  const proposed = new Map(hits.map((hit) => [fetched.take(hit), hit._score ?? 0]));
  const leaders = new Leaders<FetchedEntry>(plan.depth);
  for (const [entry, score] of proposed) leaders.offer(entry, plan.score(entry, score, statistics));
  return leaders.best();
}

function secondsOf(replies: readonly Reply[]): number {
  return Math.max(...replies.map(({ took }) => took)) / 1000;
}
