import type { Match } from './contender.js';
import type { TextMatch } from './text-match.js';

/** Sentence embedders put unrelated texts below the first cosine, and paraphrases near the second. */
const UNRELATED = 0.15;
const PARAPHRASE = 0.8;
/** No one kind of evidence is proof. */
const TRUST = 0.85;
const LEAST = 0.05;

/** How sure it is that a hit answers the query, by measures that do not depend on the other hits. */
export function confidenceIn(match: Match, text: TextMatch): number {
  const { vector, hypothesis, time, topicKey } = match.channels;
  const cosine = Math.max(vector?.score ?? 0, hypothesis?.score ?? 0, time?.score ?? 0);
  const closeness = Math.min(1, Math.max(0, (cosine - UNRELATED) / (PARAPHRASE - UNRELATED)));
  const coverage = text.coverage(match.terms);
  const doubt = [coverage, closeness, topicKey?.score ?? 0].reduce(
    (product, evidence) => product * (1 - TRUST * evidence),
    1,
  );
  return Math.max(LEAST, 1 - doubt);
}
