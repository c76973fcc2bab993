import type {
  Item,
  PutOperation,
  SearchItem,
  SearchOperation,
} from '@langchain/langgraph-checkpoint';
import { ProblemError } from '../../errors.js';
import type { CallOptions } from '../../http/transport.js';
import type { ProfileClient } from '../../routes/profile.js';
import type { Memory } from '../../types.js';
import { queryFrom } from '../query.js';
import { contentOf, INDEXED, itemIn, markOf, metadataOf, sessionOf } from './item.js';
import { passes } from './matching.js';

/** How deep a query ranks when a filter may take results away. */
const MOST_RANKED: number = 200;
const MOST_RACES: number = 10;

/** A store's items, each a pinned memory: no consolidation merges or archives those. */
export class Items {
  constructor(
    private readonly profile: ProfileClient,
    private readonly call: CallOptions,
  ) {}

  async get(namespace: string[], key: string): Promise<Item | null> {
    const memory = await this.current(await sessionOf(namespace, key));
    return memory ? itemIn(memory) : null;
  }

  async put(operation: PutOperation): Promise<void> {
    const { namespace, key, value } = operation;
    const sessionId = await sessionOf(namespace, key);
    if (value === null) {
      await this.profile.sessions.erase(sessionId, this.call);
      return;
    }
    for (let races = 0; ; races++) {
      try {
        await this.write(sessionId, contentOf(value), operation);
        return;
      } catch (error) {
        const isRace = error instanceof ProblemError && error.status === 409;
        if (!isRace || races === MOST_RACES) throw error;
      }
    }
  }

  async search(operation: SearchOperation): Promise<SearchItem[]> {
    const { namespacePrefix: prefix, filter = {}, offset = 0, limit = 10 } = operation;
    const found = new Map<string, SearchItem>();
    for await (const item of this.candidates(operation, offset + limit)) {
      const path = JSON.stringify([item.namespace, item.key]);
      const isBelow = prefix.every((label, level) => item.namespace[level] === label);
      if (isBelow && !found.has(path) && passes(item.value, filter)) found.set(path, item);
      if (found.size >= offset + limit) break;
    }
    return [...found.values()].slice(offset, offset + limit);
  }

  /** The latest written first. */
  async *below(prefix: readonly string[]): AsyncGenerator<Item> {
    const metadata = await markOf(prefix);
    for await (const memory of this.profile.memories.list({ ...this.call, metadata })) {
      const item = itemIn(memory);
      if (item) yield item;
    }
  }

  /** What the query finds, best first. Then all the rest with no score, as in LangGraph's own store. */
  private async *candidates(
    { namespacePrefix, query = '', filter }: SearchOperation,
    wanted: number,
  ): AsyncGenerator<SearchItem> {
    if (query.trim() !== '' && wanted > 0) {
      const metadata = { ...(await markOf(namespacePrefix)), ...INDEXED };
      const { results } = await this.profile.recall(queryFrom(query), {
        ...this.call,
        limit: filter ? MOST_RANKED : Math.min(wanted, MOST_RANKED),
        filter: { types: ['fact'], metadata },
      });
      for (const { id, score } of results) {
        const item = await this.active(id);
        if (item) yield { ...item, score };
      }
    }
    yield* this.below(namespacePrefix);
  }

  /** A result may have been replaced or deleted since it was found. */
  private async active(id: string): Promise<Item | null> {
    try {
      const memory = await this.profile.memories.get(id, this.call);
      return memory.status === 'active' ? itemIn(memory) : null;
    } catch (error) {
      if (error instanceof ProblemError && error.status === 404) return null;
      throw error;
    }
  }

  private async current(sessionId: string): Promise<Memory | undefined> {
    return (await this.profile.memories.list({ ...this.call, sessionId, limit: 1 }).page())
      .items[0];
  }

  /** By an edit, since `remember` takes a value that differs only in case or marks for a repeat. */
  private async write(sessionId: string, content: string, operation: PutOperation): Promise<void> {
    const old = await this.current(sessionId);
    const metadata = await metadataOf(operation, (old && itemIn(old)?.createdAt) ?? new Date());
    if (
      old?.content === content &&
      'langgraph.indexed' in old.metadata === (operation.index !== false)
    )
      return;
    const fields = { ...this.call, metadata, pinned: true, type: 'fact' } as const;
    if (old) await this.profile.memories.edit(old.id, { ...fields, content });
    else await this.profile.remember(content, { ...fields, sessionId, topicKey: sessionId });
  }
}
