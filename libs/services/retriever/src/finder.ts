import { Inject, Injectable } from '@nestjs/common';
import type { Moment, NamespaceSettings, RecallRequest, Result } from '#contracts';
import {
  bestPassage,
  gistOf,
  hasConsent,
  interleave,
  LEVELS,
  passageLength,
  type QueryAnalysis,
  rank,
  type Ranked,
  type Scope,
  searchRequestFor,
  splitQuestions,
} from '#domain';
import { Indexes, SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import type { ProfileHandle } from '#store';
import { admit } from './admit.js';
import { Judge } from './judge.js';
import { QueryReader } from './query-reader.js';
import { toResult } from './results.js';
import { Searcher } from './searcher.js';
import type { Trace } from './trace.js';

const KEYS_TO_OFFER: number = 40;

export interface Search {
  readonly request: RecallRequest;
  readonly reference: Moment;
  readonly namespace: NamespaceSettings;
  readonly trace: Trace;
}

export interface Findings {
  readonly analysis: QueryAnalysis;
  readonly found: Result[];
}

interface Ranking {
  readonly analysis: QueryAnalysis;
  readonly ranking: readonly Ranked[];
}

/** Searches one profile. */
@Injectable()
export class Finder {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly indexes: Indexes,
    private readonly reader: QueryReader,
    private readonly judge: Judge,
  ) {}

  /** Null without the profile's consent, and then no model sees the query for it either. */
  async find(
    profile: ProfileHandle,
    { request, reference, namespace, trace }: Search,
  ): Promise<Findings | null> {
    const { query, limit, maxTokens, thinkingLevel: level } = request;
    const { head, speakers } = await profile.read(async (view) => ({
      head: await view.stream.head(),
      speakers: await view.messages.speakers(),
    }));
    if (!hasConsent(head.consent, namespace)) return null;
    const searcher = new Searcher(this.indexes, { profile, head }, trace, this.settings);
    const scope = scopeOf(profile, request, Date.now());
    const parts = splitQuestions(query);
    const { usesLanguageModel, reranked } = LEVELS[level];

    const rankFor = async (text: string): Promise<Ranking> => {
      const { analysis, ...vectors } = await this.reader.read(
        {
          profileId: profile.id,
          text,
          speakers,
          reference,
          // A model reads the whole query once, and not each of its questions.
          usesLanguageModel: usesLanguageModel && text === query,
          topicKeys: () => keysNear(text, profile, searcher),
        },
        trace,
      );
      const search = searchRequestFor(analysis, { scope, limit, level, ...vectors });
      const hits = await trace.timed('search', () => searcher.search(search));
      if (!hits) return { analysis, ranking: [] };
      const options = { fusion: this.settings.ANNALS_FUSION, reference, asOf: scope.asOf };
      const first = rank(analysis, hits, options);
      const leading = first.slice(0, Math.ceil(reranked / (1 + parts.length)));
      const judgements = await this.judge.read(profile, { analysis, hits, leading }, trace);
      return {
        analysis,
        ranking: judgements ? rank(analysis, hits, { ...options, judgements }) : first,
      };
    };
    const [whole, ...others] = await Promise.all([rankFor(query), ...parts.map(rankFor)]);
    const ranking =
      others.length === 0
        ? whole.ranking
        : interleave([whole, ...others].map((each) => each.ranking));
    const relevant = ranking.filter(({ score }) => score >= request.minScore);
    const admitted = await trace.timed('store', () =>
      profile.read((view) => admit(view, relevant, limit, scope)),
    );

    const { analysis } = whole;
    const cut = (kind: Result['kind'], text: string): string =>
      bestPassage(
        text,
        analysis,
        passageLength(kind, this.settings.ANNALS_PASSAGE_CHARACTERS, maxTokens),
      );
    return {
      analysis,
      found: admitted.map((each) => toResult(each, cut, request.explain, scope.now)),
    };
  }
}

function scopeOf(
  profile: ProfileHandle,
  { filter, asOf, knownAt, thinkingLevel }: RecallRequest,
  now: number,
): Scope {
  const instantOf = (time: string | undefined): number | null =>
    time === undefined ? null : Date.parse(time);
  return {
    tags: profile.tags().groupsFor(filter),
    from: instantOf(filter.from),
    to: instantOf(filter.to),
    asOf: instantOf(asOf),
    knownAt: instantOf(knownAt),
    now,
    archive: LEVELS[thinkingLevel].archive,
  };
}

async function keysNear(
  query: string,
  profile: ProfileHandle,
  searcher: Searcher,
): Promise<string[]> {
  const similar = await searcher.similarMemories(query, KEYS_TO_OFFER);
  const spans = await profile.read(({ memories }) =>
    memories.withLatest(similar, KEYS_TO_OFFER, Date.now()),
  );
  return [...new Set(spans.map((span) => gistOf(span).wording.said.classification.topicKey))];
}
