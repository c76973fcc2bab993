import { randomUUID } from 'node:crypto';
import { Inject, Injectable } from '@nestjs/common';
import type { Recall, RecallRequest, Result } from '#contracts';
import { LEVELS, parseMoment } from '#domain';
import type { NamedProfile } from '#http';
import type { Namespace } from '#log';
import { NO_USAGE } from '#models';
import { LOGGER } from '#runtime';
import { screen } from '#screen';
import { newRecallId, type ProfileHandle, servedMark } from '#store';
import { type Logger, Metrics } from '#telemetry';
import { Answerer, NOT_KNOWN } from './answerer.js';
import { Finder, type Findings, type Search } from './finder.js';
import { RecallUsage } from './recall-usage.js';
import { blockOf, withinTokens } from './results.js';
import { Trace } from './trace.js';
import { unlessErased } from './unless-erased.js';

interface Source extends Findings {
  readonly profile: ProfileHandle;
}

@Injectable()
export class Retriever {
  constructor(
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly metrics: Metrics,
    private readonly finder: Finder,
    private readonly answerer: Answerer,
    private readonly usage: RecallUsage,
  ) {}

  /** The first of `profiles` is the one that was asked, and the rest are those it includes. */
  async recall(
    profiles: readonly [NamedProfile, ...NamedProfile[]],
    asked: RecallRequest,
    tenant: Namespace,
  ): Promise<Recall> {
    const namespace = tenant.settings;
    const trace = new Trace(this.metrics, this.logger);
    // A query is never stored, so what the policy would refuse is only kept from the models.
    const request = { ...asked, query: (await screen(asked.query, namespace.policy)).text };
    const { query, thinkingLevel: level, referenceDate = request.asOf } = request;
    const reference =
      referenceDate === undefined
        ? { at: Date.now(), offsetMinutes: 0 }
        : parseMoment(referenceDate);
    const read = await Promise.all(
      profiles.map((each) => this.read(each, { request, reference, namespace, trace })),
    );
    const sources = read.filter((source) => source !== null);
    const own = read[0]?.profile ?? null;

    const { results, tokens } = withinTokens(merged(sources, request.limit), request.maxTokens);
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
      id: newRecallId(tenant, { name: profiles[0].name, id: own?.id ?? null }, Date.now()),
      results,
      tokens,
      ...answer,
      ...(request.block && { block: blockOf(results) }),
      ...(trace.degraded.size > 0 && { degraded: [...trace.degraded].sort() }),
    };
    this.record(recall, sources, request, trace, tenant);
    return recall;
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
    sources: readonly Source[],
    { thinkingLevel: level, sessionId }: RecallRequest,
    trace: Trace,
    tenant: Namespace,
  ): void {
    const served = new Set(recall.results);
    for (const [index, { profile, found }] of sources.entries()) {
      const results = found.filter((result) => served.has(result));
      const share =
        results.length === served.size ? recall : { ...recall, ...withinTokens(results) };
      if (index === 0) {
        this.usage.record(profile.id, level, share, trace, {
          episodeId: sessionId === undefined ? null : profile.tags().of('session', sessionId),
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
