import { setImmediate } from 'node:timers/promises';
import { Inject, Injectable } from '@nestjs/common';
import type { Graph, GraphQuery, MemoryId } from '#contracts';
import {
  describeMemory,
  entityKeyOf,
  graphOf,
  joinGraphs,
  type MemoryGraph,
  type MemorySpan,
  neighbourhoodOf,
} from '#domain';
import { Indexes, LOGGER, SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import type { ProfileHandle } from '#store';
import { type Logger, Metrics } from '#telemetry';
import { Searcher } from './searcher.js';
import { Trace } from './trace.js';

type Parts = Map<MemoryId, MemoryGraph>;

/**
 * The graph is read off the memories when it is asked for, so it has nothing of its own to keep
 * current or to erase. The search index finds those that name an entity.
 */
@Injectable()
export class GraphReader {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly metrics: Metrics,
    private readonly indexes: Indexes,
  ) {}

  async read(profile: ProfileHandle, { entity, hops, limit }: GraphQuery): Promise<Graph> {
    const parts: Parts = new Map();
    if (entity === undefined) {
      const latest = await latestOf(profile, limit);
      await add(parts, latest);
      return { ...joinGraphs(parts), truncated: latest.length >= limit };
    }

    const head = await profile.read(({ stream }) => stream.head());
    const trace = new Trace(this.metrics, this.logger);
    const searcher = new Searcher(this.indexes, { profile, head }, trace, this.settings);
    const key = entityKeyOf(entity);
    const searched = new Set<string>();
    let truncated = false;
    for (let hop = 1, next = [key]; hop <= hops && next.length > 0; hop++) {
      // Each further hop is left its share of the limit.
      const room = Math.ceil((limit - parts.size) / (hops - hop + 1));
      const found = await naming(next, room, profile, searcher, parts);
      truncated ||= found.length >= room;
      await add(parts, found.slice(0, room));
      for (const each of next) searched.add(each);
      const { entities } = neighbourhoodOf(joinGraphs(parts), key, hop);
      next = entities.map(({ id }) => id).filter((id) => !searched.has(id));
    }
    return {
      ...neighbourhoodOf(joinGraphs(parts), key, hops),
      truncated: truncated || trace.degraded.size > 0,
    };
  }
}

/** Active memories that are not yet read. Someone who says "I" is named by being the speaker. */
async function naming(
  names: readonly string[],
  room: number,
  profile: ProfileHandle,
  searcher: Searcher,
  read: Parts,
): Promise<MemorySpan[]> {
  const ids = await searcher.similarMemories(names.join('\n'), room + read.size);
  const { spans, speakers } = await profile.read(async ({ memories, messages }) => ({
    spans: await memories.load(ids.filter((id) => !read.has(id))),
    speakers: await messages.speakers(),
  }));
  const now = Date.now();
  const found = spans.filter((span) => describeMemory(span, now).status === 'active');
  for (const speaker of ['user', ...speakers]) {
    if (found.length < room && names.includes(entityKeyOf(speaker)))
      found.push(...(await latestOf(profile, room, speaker)));
  }
  return [...new Map(found.map((span) => [span.id, span])).values()].filter(
    ({ id }) => !read.has(id),
  );
}

async function latestOf(
  profile: ProfileHandle,
  limit: number,
  speaker?: string,
): Promise<MemorySpan[]> {
  const listing = { status: 'active', asOf: null, now: Date.now(), limit, speaker } as const;
  return (await profile.read(({ memories }) => memories.page(listing))).items;
}

async function add(parts: Parts, spans: readonly MemorySpan[]): Promise<void> {
  for (const span of spans) {
    parts.set(span.id, graphOf(span));
    // Parsing takes milliseconds a memory, and recalls share this event loop.
    await setImmediate();
  }
}
