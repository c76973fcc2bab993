import { type Channel, type Hits, isInScope, type SearchRequest } from '#domain';
import { hitsOf, walkFrom } from '../hits-of.js';
import type { Scored } from '../leaders.js';
import type { ObserveChannel } from '../port.js';
import { bestByDate, bestByKey, bestByText, bestByVector } from './channels.js';
import { type Admits, mentionsOf, scoreText } from './channels.js';
import type { Corpus, Slotted } from './corpus.js';

export function searchCorpus(
  corpus: Corpus,
  request: SearchRequest,
  observe: ObserveChannel,
): Hits {
  const { depth, scope, keys, dates, queryVector, hypothesisVector } = request;
  const admits: Admits = ({ bounds }) => isInScope(bounds, scope);
  // The first channel's time includes the scoring that both text channels share.
  let lapStart = performance.now();
  const lap = (channel: Channel, list: Scored<Slotted>[]): Scored<Slotted>[] => {
    const now = performance.now();
    observe(channel, (now - lapStart) / 1000);
    lapStart = now;
    return list;
  };
  const text = scoreText(corpus, request.terms);
  const byText = (kind: 'memory' | 'message'): Scored<Slotted>[] =>
    bestByText(corpus, text, kind, depth, admits);
  const byVector = (channel: Channel, vector: Float32Array | null): Scored<Slotted>[] =>
    vector ? lap(channel, bestByVector(corpus, vector, depth, admits)) : [];
  const messageText = lap('messageText', byText('message'));
  const lists = {
    memoryText: lap('memoryText', byText('memory')),
    topicKey: lap('topicKey', bestByKey(corpus, keys, depth, admits)),
    messageText,
    vector: byVector('vector', queryVector),
    hypothesis: byVector('hypothesis', hypothesisVector),
    time:
      dates.length > 0 ? lap('time', bestByDate(corpus, dates, queryVector, depth, admits)) : [],
  };
  const walk = walkFrom(lists, request, text.statistics);
  while (walk.entities.length > 0) walk.hop((entity) => mentionsOf(corpus, entity, text, admits));
  if (request.hops > 0) lap('graph', []);
  return hitsOf(corpus, lists, walk, text.statistics, request);
}
