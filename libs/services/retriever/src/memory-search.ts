import { Inject, Injectable } from '@nestjs/common';
import type { MemoryId, MemoryStatus } from '#contracts';
import { Refusal } from '#http';
import { Indexes, LOGGER, SETTINGS } from '#runtime';
import type { Among } from '#search';
import type { Settings } from '#settings';
import type { ProfileHandle } from '#store';
import { type Logger, Metrics } from '#telemetry';
import { Searcher } from './searcher.js';
import { Trace } from './trace.js';

const MOST_MATCHES: number = 500;

/** The store holds only ciphertext, so the index says which memories have some words. */
@Injectable()
export class MemorySearch {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly metrics: Metrics,
    private readonly indexes: Indexes,
  ) {}

  /** The best first. `status` only says where to look: the store has the last word on it. */
  async matches(
    profile: ProfileHandle,
    words: string,
    status: MemoryStatus | 'all',
  ): Promise<MemoryId[]> {
    const head = await profile.read(({ stream }) => stream.head());
    const trace = new Trace(this.metrics, this.logger);
    const searcher = new Searcher(this.indexes, { profile, head }, trace, this.settings);
    const ids = await searcher.similarMemories(words, MOST_MATCHES, amongFor(status));
    // A page has no way to say that it is incomplete, and a memory that seems absent would not be erased.
    if (trace.degraded.has('older') || trace.degraded.has('fallback'))
      throw new Refusal(503, 'The search index is away. List without q, or try again.');
    return ids;
  }
}

function amongFor(status: MemoryStatus | 'all'): Among {
  if (status === 'active' || status === 'archived') return 'current';
  return status === 'forgotten' ? 'hidden' : 'all';
}
