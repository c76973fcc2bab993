import { randomUUID } from 'node:crypto';
import { Inject, Injectable } from '@nestjs/common';
import type { Recall, Result, StatedRecall, ThinkingLevel, Usage } from '#contracts';
import { LEVELS, parseMoment, USUAL_LIMIT } from '#domain';
import type { NamedProfile } from '#http';
import type { Namespace } from '#log';
import { NO_USAGE } from '#models';
import { LOGGER } from '#runtime';
import { screen } from '#screen';
import { newRecallId, type ProfileHandle, servedMark } from '#store';
import { type Logger, Metrics } from '#telemetry';
import { Answerer, NOT_KNOWN } from './answerer.js';
import { Finder, type Findings, type Search } from './finder.js';
import { type Notes, RecallUsage } from './recall-usage.js';
import { blockOf, withinTokens } from './results.js';
import { type Searched, Steering } from './steering/steering.js';
import { Trace } from './trace.js';
import { unlessErased } from './unless-erased.js';

interface Source extends Findings {
  readonly profile: ProfileHandle;
}

interface Sources extends Searched {
  readonly sources: Source[];
  readonly level: ThinkingLevel;
}

@Injectable()
export class Retriever {
  constructor(
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly metrics: Metrics,
    private readonly finder: Finder,
    private readonly answerer: Answerer,
    private readonly usage: RecallUsage,
    private readonly steering: Steering,
  ) {}

  /** The first of `profiles` is the one that was asked, and the rest are those it includes. */
  async recall(
    profiles: readonly [NamedProfile, ...NamedProfile[]],
    asked: StatedRecall,
    tenant: Namespace,
    /** What a model cost to write the query. */
    spent: Usage = NO_USAGE,
  ): Promise<Recall> {
    const namespace = tenant.settings;
    const trace = new Trace(this.metrics, this.logger);
    trace.spend(spent);
    // A query is never stored, so what the policy would refuse is only kept from the models.
    const { text: query } = await screen(asked.query, namespace.policy);
    const { limit = USUAL_LIMIT, thinkingLevel = 'medium', referenceDate = asked.asOf } = asked;
    const request = { ...asked, query, limit, thinkingLevel };
    const reference =
      referenceDate === undefined
        ? { at: Date.now(), offsetMinutes: 0 }
        : parseMoment(referenceDate);
    const [{ name, profile }] = profiles;
    const episodeId =
      profile && asked.sessionId !== undefined
        ? profile.tags().of('session', asked.sessionId)
        : null;
    const settings = namespace.controller;
    const { searched, results, tokens, decisions } = await this.steering.steer(
      { profile, episodeId, stated: asked, settings, startedAt: trace.startedAt },
      (change) =>
        this.search(profiles, { request: { ...request, ...change }, reference, namespace, trace }),
    );
    const { sources, level } = searched;
    const own = searched.analysis && profile;

    const { analysis } =
      sources.find(({ found }) => found.some((each) => each === results[0])) ?? {};
    const answer =
      request.answer &&
      (analysis
        ? await this.answerer.answer(
            { query, analysis, reference },
            results,
            LEVELS[level].usesLanguageModel,
            trace,
          )
        : NOT_KNOWN);
    const recall: Recall = {
      id: newRecallId(tenant, { name, id: own?.id ?? null }, Date.now(), asked.sessionId),
      results,
      tokens,
      ...answer,
      ...(request.block && { block: blockOf(results) }),
      ...(trace.degraded.size > 0 && { degraded: [...trace.degraded].sort() }),
    };
    this.record(recall, searched, own ? { episodeId, decisions } : {}, trace, tenant);
    return recall;
  }

  private async search(profiles: readonly NamedProfile[], search: Search): Promise<Sources> {
    const read = await Promise.all(profiles.map((each) => this.read(each, search)));
    const sources = read.filter((source) => source !== null);
    const { limit, thinkingLevel: level } = search.request;
    return { sources, level, found: merged(sources, limit), analysis: read[0]?.analysis ?? null };
  }

  private async read({ name, profile }: NamedProfile, search: Search): Promise<Source | null> {
    const findings = profile && (await unlessErased(this.finder.find(profile, search)));
    if (!findings) return null;
    const found = search.request.include
      ? findings.found.map((result) => ({ ...result, profile: name }))
      : findings.found;
    return { ...findings, found, profile };
  }

  /** A record for each profile that served, with its own results, so that its erasure takes them all. */
  private record(
    recall: Recall,
    { sources, level }: Sources,
    notes: Notes,
    trace: Trace,
    tenant: Namespace,
  ): void {
    for (const [index, { profile, found }] of sources.entries()) {
      const own = new Set(found);
      const results = recall.results.filter((result) => own.has(result));
      const share =
        results.length === recall.results.length ? recall : { ...recall, ...withinTokens(results) };
      if (index === 0) {
        this.usage.record(profile.id, level, share, trace, {
          ...notes,
          ...(share !== recall && {
            page: recall.results.map(({ id }) => servedMark(tenant, id)),
          }),
        });
      } else if (results.length > 0) {
        const free = { startedAt: trace.startedAt, usage: NO_USAGE };
        this.usage.record(profile.id, level, { ...share, id: randomUUID() }, free);
      }
    }
  }
}

/** Scores are comparable between recalls at one level. A tie goes to the profile that is named first. */
function merged(sources: readonly Source[], limit: number): Result[] {
  const all = sources.flatMap(({ found }) => found);
  return sources.length > 1 ? all.sort((a, b) => b.score - a.score).slice(0, limit) : all;
}
