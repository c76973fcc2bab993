import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Outgoing } from '#bus';
import type { IngestionId, Metadata, ProfileId } from '#contracts';
import { type Log, NoSuchProfileError, type OutboxRow, UnreadableError } from '#log';
import { LOG, SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import { Feed, type FeedEvent, type FeedRecall, Store } from '#store';
import { analyticsOfEvent, analyticsOfRecall, recordOf } from './to-analytics.js';

/** Makes the records of the analytics topic. */
@Injectable()
export class Analytics {
  readonly feed: Feed;
  private readonly allowedKeys: readonly string[];
  /** An ingestion's events come within moments of each other. */
  private readonly metadata = new LRUCache<IngestionId, Metadata>({ max: 10_000, ttl: 60_000 });

  constructor(
    @Inject(LOG) log: Log,
    @Inject(SETTINGS) settings: Settings,
    private readonly store: Store,
  ) {
    this.feed = new Feed(log.database.inBackground());
    this.allowedKeys = settings.ANNALS_ANALYTICS_METADATA;
  }

  async recordsOf(rows: readonly OutboxRow[]): Promise<Outgoing[]> {
    return this.ofEvents(await this.feed.eventsOf(rows));
  }

  async ofEvents(entries: readonly FeedEvent[]): Promise<Outgoing[]> {
    const records: Outgoing[] = [];
    for (const entry of entries) {
      const { data } = entry.event;
      const metadata =
        'ingestionId' in data ? await this.allowed(entry.profileId, data.ingestionId) : {};
      const event = analyticsOfEvent(entry, metadata);
      if (event) records.push(recordOf(event));
    }
    return records;
  }

  ofRecalls(recalls: readonly FeedRecall[]): Outgoing[] {
    return recalls.map(analyticsOfRecall).map(recordOf);
  }

  private async allowed(profileId: ProfileId, id: IngestionId): Promise<Metadata> {
    if (this.allowedKeys.length === 0) return {};
    const known = this.metadata.get(id);
    if (known) return known;
    const all = await this.store
      .open(profileId)
      .then((profile) => profile.read((view) => view.metadataOf(id)))
      .catch((error: unknown) => {
        // One damaged or erased profile must not stop the relay for all.
        if (error instanceof UnreadableError || error instanceof NoSuchProfileError) return {};
        throw error;
      });
    const allowed = Object.fromEntries(
      Object.entries(all).filter(([key]) => this.allowedKeys.includes(key)),
    );
    this.metadata.set(id, allowed);
    return allowed;
  }
}
