import { Inject, Injectable } from '@nestjs/common';
import type { ProfileId } from '#contracts';
import type { Head } from '#log';
import {
  type IndexUpkeep,
  InProcessIndex,
  noDocuments,
  type ProfileIndex,
  type SearchIndex,
} from '#search';
import type { Settings } from '#settings';
import { type ProfileHandle, StoredDocuments } from '#store';
import { Models } from './models.js';
import { SEARCH_INDEX, SETTINGS } from './tokens.js';

export interface StandIn {
  readonly index: ProfileIndex;
  /** False if the profile is so large that only its latest documents are searched. */
  readonly isWhole: boolean;
}

@Injectable()
export class Indexes {
  readonly upkeep: IndexUpkeep | null;
  private readonly reserve: InProcessIndex;

  constructor(
    @Inject(SEARCH_INDEX) private readonly index: SearchIndex,
    @Inject(SETTINGS) settings: Settings,
    private readonly models: Models,
  ) {
    this.upkeep = index.upkeep;
    this.reserve = new InProcessIndex({ maxBytes: settings.ANNALS_INDEX_BYTES });
  }

  /** A profile's search index, which reaches `head` by the time that `publish` resolves. */
  of(profile: ProfileHandle, head: Head): ProfileIndex {
    return this.index.forProfile(this.documentsAt(profile, head));
  }

  /** An index in this process, for when the search server cannot answer for a profile. */
  async standInFor(profile: ProfileHandle, head: Head): Promise<StandIn> {
    const recent = await this.documentsAt(profile, head).recent();
    return { index: this.reserve.forProfile(recent), isWhole: recent.isWhole };
  }

  /** For a profile that has been erased. */
  async empty(profileId: ProfileId): Promise<void> {
    for (const index of [this.index, this.reserve])
      await index.forProfile(noDocuments(profileId)).publish();
  }

  async documentsOf(profile: ProfileHandle): Promise<StoredDocuments> {
    return this.documentsAt(profile, await profile.read(({ stream }) => stream.head()));
  }

  private documentsAt(profile: ProfileHandle, head: Head): StoredDocuments {
    return new StoredDocuments(profile, head, this.models.embedder.model);
  }
}
