import type { DocumentId, ThinkingLevel } from '#contracts';
import { analyseQuery, type Fusion, type Hits, interleave, LEVELS, parseMoment } from '#domain';
import { passageToJudge, rank, type Ranked, readingsOf, searchRequestFor } from '#domain';
import { type SearchRequest, SIGNAL_NAMES, type SignalName, splitQuestions } from '#domain';
import { TextMatch, weigh } from '#domain';
import type { Question } from '#eval';
import type { Profile } from './corpus.js';
import type { RememberedModels } from './models.js';

/** A way to recall: the product's own, or that with a part taken out or put in. */
export interface Variant {
  level?: ThinkingLevel;
  fusion?: Fusion;
  recast?: boolean;
  unsplit?: boolean;
  request?: Partial<SearchRequest>;
  /** Documents of this kind are not found by their words. */
  wordless?: 'memory' | 'message';
  /** These weigh nothing. */
  muted?: SignalName[];
}

/** The retriever's steps from a query to a ranking, for one query, ready to take any weights. */
export async function searchFor(
  query: string,
  { asked }: Question,
  profile: Profile,
  variant: Variant,
  models: RememberedModels,
) {
  const { level = 'medium', fusion = 'sum', recast } = variant;
  const reference = parseMoment(asked.referenceDate ?? new Date().toISOString());
  const analysis = analyseQuery(query, { speakers: profile.speakers, reference, recast });
  const request = searchRequestFor(analysis, {
    scope: { tags: [], from: null, to: null, asOf: null, knownAt: null, now: Date.now() },
    limit: 20,
    level,
    queryVector: await models.embed(analysis.vectorText),
    hypothesisVector: analysis.hypothesis === null ? null : await models.embed(analysis.hypothesis),
  });
  const found = await profile.index.search({ ...request, ...variant.request });
  const hits = variant.wordless ? withoutWordsOf(variant.wordless, found) : found;
  const options = { fusion, reference, asOf: null };
  type Judgements = Map<DocumentId, number> | undefined;

  return {
    rank: (weights: number[], judgements?: Judgements) =>
      rank(analysis, hits, { ...options, weights, judgements }),
    contenders: (judgements?: Judgements) =>
      weigh(analysis, hits, new TextMatch(analysis, hits.statistics), { ...options, judgements }),
    judge: async (first: Ranked[], count: number) => {
      const readings = readingsOf(first.slice(0, count), hits);
      const passages = readings.map(({ document: { id } }) =>
        passageToJudge(profile.documents.get(id)!.text, profile.textBefore(id), analysis),
      );
      const logits = await models.judge(analysis.vectorText, passages);
      return new Map(
        readings.flatMap(({ standsFor }, at) => standsFor.map((id) => [id, logits[at]!] as const)),
      );
    },
  };
}

/** The weights without the cross-encoder and, for a level that has one, with it. */
export interface Weighing {
  plain: number[];
  reranked?: number[];
}

export async function recall(
  question: Question,
  profile: Profile,
  variant: Variant,
  { plain, reranked }: Weighing,
  models: RememberedModels,
) {
  const { query } = question.asked;
  const queries = [query, ...(variant.unsplit ? [] : splitQuestions(query))];
  const rankings = [];
  for (const each of queries) {
    const search = await searchFor(each, question, profile, variant, models);
    const first = search.rank(plain);
    const count = Math.ceil(LEVELS.high.reranked / queries.length);
    rankings.push(reranked ? search.rank(reranked, await search.judge(first, count)) : first);
  }
  return (rankings.length > 1 ? interleave(rankings) : rankings[0]!).slice(0, 20);
}

export const placeOf = (signal: string) => SIGNAL_NAMES.findIndex((name) => name === signal);

function withoutWordsOf(kind: 'memory' | 'message', hits: Hits): Hits {
  const documents = [...hits.documents].map(
    ([id, hit]) =>
      [id, hit.document.kind === kind ? { ...hit, occurrences: new Map() } : hit] as const,
  );
  return {
    ...hits,
    channels: { ...hits.channels, [`${kind}Text`]: [] },
    documents: new Map(documents),
  };
}
