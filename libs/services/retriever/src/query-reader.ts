import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Moment } from '#contracts';
import { analyseQuery, type Channel, type QueryAnalysis, type QueryHints } from '#domain';
import { Models, SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import { analyseWithModel } from './model/index.js';
import type { Trace } from './trace.js';

export interface Query {
  readonly profileId: string;
  readonly text: string;
  readonly usesLanguageModel: boolean;
  readonly speakers: readonly string[];
  readonly reference: Moment;
  /** The profile's keys that a model may choose among. Asked for only when there is a model. */
  topicKeys(): Promise<string[]>;
}

export interface ReadQuery {
  readonly analysis: QueryAnalysis;
  readonly queryVector: Float32Array | null;
  readonly hypothesisVector: Float32Array | null;
}

/** Analyses a query beside its embedding. Caches are by profile, so that timing tells no tenant of another's query. */
@Injectable()
export class QueryReader {
  private readonly vectors = new LRUCache<string, Float32Array>({ max: 2000 });
  /** A recall of several profiles embeds each text once. */
  private readonly asked = new WeakMap<Trace, Map<string, Promise<Float32Array[]>>>();
  private readonly hints = new LRUCache<string, QueryHints>({ max: 2000, ttl: 600_000 });

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly models: Models,
  ) {}

  async read(query: Query, trace: Trace): Promise<ReadQuery> {
    const { text, speakers, reference } = query;
    const context = { speakers, reference, recast: this.settings.ANNALS_HYPOTHESIS === 'always' };
    const plain = analyseQuery(text, context);
    const embedding = this.embed('vector', plain.vectorText, query, trace);
    const hints = await this.hintsFor(query, trace);
    const analysis = hints ? analyseQuery(text, { ...context, hints }) : plain;
    const { hypothesis } = analysis;
    const hypothesisVector =
      hypothesis === null ? null : await this.embed('hypothesis', hypothesis, query, trace);
    return { analysis, queryVector: await embedding, hypothesisVector };
  }

  private async hintsFor(query: Query, trace: Trace): Promise<QueryHints | null> {
    const model = this.models.query;
    if (!model || !query.usesLanguageModel) return null;
    const key = JSON.stringify([query.profileId, query.text]);
    return trace.optional(
      'analysis',
      this.settings.ANNALS_CHANNEL_TIMEOUT_SECONDS,
      async (signal) => {
        const cached = this.hints.get(key);
        if (cached) return cached;
        const { hints, usage } = await analyseWithModel(
          model,
          query.text,
          await query.topicKeys(),
          signal,
        );
        trace.spend(usage);
        this.hints.set(key, hints);
        return hints;
      },
    );
  }

  private async embed(
    channel: Channel,
    text: string,
    query: Query,
    trace: Trace,
  ): Promise<Float32Array | null> {
    const { embedder } = this.models;
    const keyOf = (): string => JSON.stringify([embedder.model, query.profileId, text]);
    return (
      this.vectors.get(keyOf()) ??
      trace.optional(channel, this.settings.ANNALS_CHANNEL_TIMEOUT_SECONDS, async (signal) => {
        const asked = this.asked.get(trace) ?? new Map<string, Promise<Float32Array[]>>();
        const embedding = asked.get(text) ?? embedder.embed([text], { urgent: true, signal });
        this.asked.set(trace, asked.set(text, embedding));
        const [vector] = await embedding;
        if (!vector?.length) throw new Error('The embedding model refused the query.');
        this.vectors.set(keyOf(), vector);
        return vector;
      })
    );
  }
}
