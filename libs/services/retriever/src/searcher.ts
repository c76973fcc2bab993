import type { MemoryId } from '#contracts';
import type { Hits, SearchRequest } from '#domain';
import type { Head } from '#log';
import type { Indexes } from '#runtime';
import { type Among, NotIndexedError, type ProfileIndex, SearchError } from '#search';
import type { Settings } from '#settings';
import type { ProfileHandle } from '#store';
import type { Trace } from './trace.js';

/** One recall's searches. Once the search server has failed it, the rest go to a stand-in. */
export class Searcher {
  private hasFailed = false;

  constructor(
    private readonly indexes: Indexes,
    private readonly of: { readonly profile: ProfileHandle; readonly head: Head },
    private readonly trace: Trace,
    private readonly settings: Settings,
  ) {}

  /** Null if even the stand-in was too slow. It goes on loading, for the next recall. */
  async search(request: SearchRequest): Promise<Hits | null> {
    return this.ask((index) => index.search(request));
  }

  async similarMemories(text: string, limit: number, among?: Among): Promise<MemoryId[]> {
    return (await this.ask((index) => index.similarMemories(text, null, limit, among))) ?? [];
  }

  private async ask<Answer>(
    question: (index: ProfileIndex) => Promise<Answer>,
  ): Promise<Answer | null> {
    const { profile, head } = this.of;
    try {
      if (!this.hasFailed) return await question(this.indexes.of(profile, head));
    } catch (error) {
      if (!(error instanceof SearchError)) throw error;
      this.hasFailed = true;
      // A profile that is too new to be in the index lacks nothing if the stand-in has all of it.
      if (!(error instanceof NotIndexedError)) this.trace.lacks('search', error);
    }
    return this.trace.optional(
      'fallback',
      this.settings.ANNALS_CHANNEL_TIMEOUT_SECONDS,
      async () => {
        const { index, isWhole } = await this.indexes.standInFor(profile, head);
        if (!isWhole) for (const part of ['search', 'older']) this.trace.lacks(part);
        return question(index);
      },
    );
  }
}
