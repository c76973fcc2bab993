import { Inject, Injectable } from '@nestjs/common';
import type { Head } from '#log';
import type { ProfileIndex, SearchIndex } from '#search';
import { type ProfileHandle, StoredDocuments } from '#store';
import { Models } from './models.js';
import { SEARCH_INDEX } from './tokens.js';

@Injectable()
export class Indexes {
  constructor(
    @Inject(SEARCH_INDEX) private readonly index: SearchIndex,
    private readonly models: Models,
  ) {}

  /** A profile's search index, which will have reached at least `head`. */
  of(profile: ProfileHandle, head: Head): ProfileIndex {
    return this.index.forProfile(new StoredDocuments(profile, head, this.models.embedder.model));
  }
}
