import type { ProfileId } from '#contracts';
import type { DocumentSource, Mark } from './port.js';

/** Later than any that a profile reaches, and small enough for a search server's versions. */
const LAST: Mark = { epoch: 2 ** 21, version: 0 };

/** An erased profile. Publishing it empties the profile's index, and outranks any late write. */
export function noDocuments(profileId: ProfileId): DocumentSource {
  return {
    profileId,
    head: LAST,
    model: '',
    changesSince: () => Promise.resolve({ mark: LAST, reset: true, documents: [], more: false }),
    tally: () => Promise.resolve({ latest: LAST, documents: 0, versionSum: 0, isPublished: true }),
  };
}
