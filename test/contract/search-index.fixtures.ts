import { beforeEach, describe } from 'vitest';
import type { SearchIndex } from '#search';
import { TestProfile, type NewProfile } from './profile.fixtures.js';
import { describeChanges } from './search/changes.fixtures.js';
import { describeMatching } from './search/matching.fixtures.js';
import { describeRanking } from './search/ranking.fixtures.js';
import { describeReaching } from './search/reaching.fixtures.js';
import { describeScope } from './search/scope.fixtures.js';
import { describeUpdates } from './search/updates.fixtures.js';

/** What every search adapter must do. The profiles of one test share an index. */
export function describeSearchIndex(
  name: string,
  open: () => SearchIndex | Promise<SearchIndex>,
  { propertyRuns = 15 } = {},
) {
  describe(name, () => {
    let index: SearchIndex;
    beforeEach(async () => {
      index = await open();
    });
    const profileOf: NewProfile = (...documents) => new TestProfile(index).put(...documents);

    describeMatching(profileOf);
    describeScope(profileOf);
    describeChanges(profileOf, propertyRuns);
    describeRanking(profileOf);
    describeReaching(profileOf);
    describeUpdates(profileOf);
  });
}
