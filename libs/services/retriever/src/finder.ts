import { Inject, Injectable } from '@nestjs/common';
import type { Moment, NamespaceSettings, RecallRequest, Result } from '#contracts';
import {
  bestPassage,
  gistOf,
  hasConsent,
  type QueryAnalysis,
  rank,
  type Scope,
  searchRequestFor,
} from '#domain';
import { Indexes, SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import type { ProfileHandle } from '#store';
import { admit } from './admit.js';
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

/** Searches one profile. */
@Injectable()
export class Finder {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly indexes: Indexes,
    private readonly reader: QueryReader,
  ) {}

  /** Null without the profile's consent, and then no model sees the query for it either. */
  async find(
    profile: ProfileHandle,
    { request, reference, namespace, trace }: Search,
  ): Promise<Findings | null> {
    const { query: text, limit, thinkingLevel: level } = request;
    const { head, speakers } = await profile.read(async (view) => ({
      head: await view.stream.head(),
      speakers: await view.messages.speakers(),
    }));
    if (!hasConsent(head.consent, namespace)) return null;
    const searcher = new Searcher(this.indexes, { profile, head }, trace, this.settings);
    const topicKeys = (): Promise<string[]> => keysNear(text, profile, searcher);
    const { analysis, ...vectors } = await this.reader.read(
      { profileId: profile.id, text, level, speakers, reference, topicKeys },
      trace,
    );

    const scope = scopeOf(profile, request, Date.now());
    const search = searchRequestFor(analysis, { scope, limit, level, ...vectors });
    const hits = await trace.timed('search', () => searcher.search(search));
    if (!hits) return { analysis, found: [] };
    const ranking = rank(analysis, hits, {
      fusion: this.settings.ANNALS_FUSION,
      reference,
      asOf: scope.asOf,
    });
    const relevant = ranking.filter(({ score }) => score >= request.minScore);
    const admitted = await trace.timed('store', () =>
      profile.read((view) => admit(view, relevant, limit, scope)),
    );

    const cut = (whole: string): string =>
      bestPassage(whole, analysis, this.settings.ANNALS_PASSAGE_CHARACTERS);
    return {
      analysis,
      found: admitted.map((each) => toResult(each, cut, request.explain, scope.now)),
    };
  }
}

function scopeOf(
  profile: ProfileHandle,
  { filter, asOf, knownAt }: RecallRequest,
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
