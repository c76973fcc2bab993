import type { DocumentId } from '#contracts';
import { CHANNELS, type Hit, type Hits, type Listed } from '../hits.js';
import type { QueryAnalysis } from '../query/analyse-query.js';
import { WEIGHTS } from '../weights.js';
import type { Contender, Standings } from './contender.js';
import { isAboutSomeoneElse } from './subject.js';
import type { TextMatch } from './text-match.js';

export type Fusion = 'sum' | 'rrf';
export const DEFAULT_FUSION: Fusion = 'sum';

/** A list that was not cut holds everything, and its last entry may still be a fair match. */
const UNCUT_MARGIN = 0.2;

type Fuser = (hit: Hit, standings: Standings) => number;

export function fuse(
  analysis: QueryAnalysis,
  hits: Hits,
  text: TextMatch,
  fusion: Fusion,
): Contender[] {
  const standings = new Map<DocumentId, Standings>();
  for (const channel of CHANNELS) {
    hits.channels[channel].forEach(({ id, score }, index) => {
      const channels = standings.get(id) ?? {};
      channels[channel] = { rank: index + 1, score };
      standings.set(id, channels);
    });
  }
  const fused = fusion === 'sum' ? sumOfScores(analysis, hits, text) : sumOfReciprocalRanks;
  return [...hits.documents.values()].map((hit) => {
    const { document, occurrences, embedded } = hit;
    const channels = standings.get(document.id) ?? {};
    const match = fused(hit, channels);
    return { document, occurrences, embedded, channels, match, value: match, adjustments: {} };
  });
}

function sumOfScores(analysis: QueryAnalysis, hits: Hits, text: TextMatch): Fuser {
  const { sum, keys } = WEIGHTS;
  const textScores = new Map([...hits.documents.values()].map((hit) => [hit, text.score(hit)]));
  const bestText = Math.max(Number.MIN_VALUE, ...textScores.values());
  const vector = scaleOf(hits.channels.vector, hits.depth);
  // A query that was not recast is its own hypothesis.
  const guessed = hits.channels.hypothesis.length > 0 ? 'hypothesis' : 'vector';
  const hypothesis = scaleOf(hits.channels[guessed], hits.depth);
  return (hit, standings) => {
    const words = (textScores.get(hit) ?? 0) / bestText;
    // Where a document has no vector its words stand in, or it could never catch up.
    const meaning = hit.embedded
      ? sum.vector * vector(standings.vector?.score) +
        sum.hypothesis * hypothesis(standings[guessed]?.score)
      : (sum.vector + sum.hypothesis) * sum.unembedded * words;
    const key = standings.topicKey?.score ?? 0;
    const aside = key > 0 && isAboutSomeoneElse(hit.document, analysis) ? keys.thirdParty : 1;
    return sum.text * words + meaning + sum.topicKey * key * aside;
  };
}

/** Maps a list's cosines onto 0 to 1. Embedders differ in their range, so it is read off the list. */
function scaleOf(list: readonly Listed[], depth: number): (cosine: number | undefined) => number {
  const best = list[0]?.score ?? 1;
  const last = list.at(-1)?.score ?? 0;
  const floor = Math.max(
    0,
    list.length < depth ? last - UNCUT_MARGIN : Math.min(last - 0.01, best - UNCUT_MARGIN),
  );
  return (cosine) => (cosine === undefined ? 0 : (cosine - floor) / (best - floor));
}

function sumOfReciprocalRanks({ document }: Hit, standings: Standings): number {
  // A rank among the few memories is easier to win, but remembered text has no message to help it.
  const isExtracted = document.kind === 'memory' && document.origin !== 'remembered';
  const { k, memoryText, messageText, vector, hypothesis, topicKey } = WEIGHTS.rrf;
  const reciprocal = (standing: Standings['vector']): number =>
    standing ? (k + 1) / (k + standing.rank) : 0;
  return (
    (isExtracted ? memoryText : messageText) *
      reciprocal(standings.memoryText ?? standings.messageText) +
    vector * reciprocal(standings.vector) +
    hypothesis * reciprocal(standings.hypothesis) +
    topicKey * (standings.topicKey?.score ?? 0) * reciprocal(standings.topicKey)
  );
}
