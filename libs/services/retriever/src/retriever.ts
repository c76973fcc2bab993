import { randomUUID } from 'node:crypto';
import { Inject, Injectable } from '@nestjs/common';
import type { Moment, Recall, RecallRequest, Result } from '#contracts';
import {
  bestPassage,
  gistOf,
  parseMoment,
  type QueryAnalysis,
  rank,
  type Scope,
  searchRequestFor,
} from '#domain';
import { Indexes, LOGGER, SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import type { ProfileHandle } from '#store';
import { type Logger, Metrics } from '#telemetry';
import { admit } from './admit.js';
import { Answerer, NOT_KNOWN } from './answerer.js';
import { QueryReader } from './query-reader.js';
import { RecallUsage } from './recall-usage.js';
import { blockOf, toResult, withinTokens } from './results.js';
import { Searcher } from './searcher.js';
import { Trace } from './trace.js';

const KEYS_TO_OFFER: number = 40;

@Injectable()
export class Retriever {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly metrics: Metrics,
    private readonly indexes: Indexes,
    private readonly reader: QueryReader,
    private readonly answerer: Answerer,
    private readonly usage: RecallUsage,
  ) {}

  async recall(profile: ProfileHandle | null, request: RecallRequest): Promise<Recall> {
    const id = randomUUID();
    if (!profile) {
      return {
        id,
        results: [],
        tokens: 0,
        ...(request.answer && NOT_KNOWN),
        ...(request.block && { block: blockOf([]) }),
      };
    }
    const { query, thinkingLevel: level, referenceDate = request.asOf } = request;
    const trace = new Trace(this.metrics, this.logger);
    const reference =
      referenceDate === undefined
        ? { at: Date.now(), offsetMinutes: 0 }
        : parseMoment(referenceDate);
    const { analysis, found } = await this.find(profile, request, reference, trace);
    const { results, tokens } = withinTokens(found, request.maxTokens);
    const answer =
      request.answer &&
      (await this.answerer.answer({ query, analysis, reference }, results, level !== 'low', trace));

    const recall: Recall = {
      id,
      results,
      tokens,
      ...answer,
      ...(request.block && { block: blockOf(results) }),
      ...(trace.degraded.size > 0 && { degraded: [...trace.degraded].sort() }),
    };
    this.usage.record(profile.id, level, recall, trace);
    return recall;
  }

  private async find(
    profile: ProfileHandle,
    request: RecallRequest,
    reference: Moment,
    trace: Trace,
  ): Promise<{ analysis: QueryAnalysis; found: Result[] }> {
    const { query: text, limit, thinkingLevel: level } = request;
    const { head, speakers } = await profile.read(async (view) => ({
      head: await view.stream.head(),
      speakers: await view.messages.speakers(),
    }));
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
