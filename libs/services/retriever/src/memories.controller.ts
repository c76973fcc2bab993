import { Controller, Get, Param, Query } from '@nestjs/common';
import {
  Evidence,
  EvidenceQuery,
  History,
  MemoriesQuery,
  Memory,
  MemoryId,
  type Page,
  pageOf,
} from '#contracts';
import { normaliseTopicKey } from '#domain';
import { ItemPath, Limits, Operation, PROFILE_ROUTE, ProfilePath, Profiles, Refusal } from '#http';
import { evidenceOf } from '#store';
import { MemorySearch } from './memory-search.js';

@Controller(PROFILE_ROUTE)
export class MemoriesController {
  constructor(
    private readonly profiles: Profiles,
    private readonly limits: Limits,
    private readonly search: MemorySearch,
  ) {}

  @Get('memories')
  @Operation('List memories, the most recently recorded first', pageOf(Memory))
  async listMemories(
    @Param({ schema: ProfilePath }) path: ProfilePath,
    @Query({ schema: MemoriesQuery }) query: MemoriesQuery,
  ): Promise<Page<Memory>> {
    const { q, type, topicKey, sessionId, asOf, conflicting, limit, cursor } = query;
    this.limits.page(limit);
    this.limits.names({ topicKey, sessionId });
    if (q !== undefined) this.limits.query(q, 'q');
    const now = Date.now();
    const listing = {
      types: type && [type],
      topicKeys: topicKey === undefined ? undefined : [topicKey, normaliseTopicKey(topicKey)],
      metadata: this.limits.metadataFilter('metadata', query.metadata),
      status: query.status ?? (asOf === undefined && !conflicting ? 'active' : 'all'),
      asOf: asOf === undefined ? null : Date.parse(asOf),
      sessionId,
      conflicting,
      limit,
      cursor,
      now,
    };
    const profile = await this.profiles.find(path);
    const matches =
      profile && q !== undefined && (await this.search.matches(profile, q, listing.status));
    const page = await profile?.read(async ({ memories, links }) => {
      const { items, nextCursor } = await (matches
        ? memories.pageAmong(matches, listing)
        : memories.page(listing));
      return { items: await links.attach(items), nextCursor };
    });
    return {
      items: page?.items.map(await this.profiles.describerFor(path, now)) ?? [],
      nextCursor: page?.nextCursor ?? null,
    };
  }

  @Get('memories/:id')
  @Operation('One memory', Memory)
  async getMemory(@Param({ schema: ItemPath }) path: ItemPath): Promise<Memory> {
    const { profile, id } = await this.profiles.findItem(path, 'memory', MemoryId);
    const span = await profile.read((view) => view.memories.find(id));
    if (!span) throw Refusal.notFound('memory');
    return (await this.profiles.describerFor(path))(span);
  }

  @Get('memories/:id/evidence')
  @Operation(
    'Each time that a memory was said, with the conversation and the verdict',
    pageOf(Evidence),
  )
  async listEvidence(
    @Param({ schema: ItemPath }) path: ItemPath,
    @Query({ schema: EvidenceQuery }) query: EvidenceQuery,
  ): Promise<Page<Evidence>> {
    const { profile, id } = await this.profiles.findItem(path, 'memory', MemoryId);
    return profile.read(async (view) => {
      const span = await view.memories.find(id);
      if (!span) throw Refusal.notFound('memory');
      return evidenceOf(view, span, query);
    });
  }

  @Get('memories/:id/history')
  @Operation("A memory's version chain, oldest first", History)
  async getHistory(@Param({ schema: ItemPath }) path: ItemPath): Promise<History> {
    const { profile, id } = await this.profiles.findItem(path, 'memory', MemoryId);
    const spans = await profile.read((view) => view.memories.history(id));
    if (spans.length === 0) throw Refusal.notFound('memory');
    return { items: spans.map(await this.profiles.describerFor(path)) };
  }
}
