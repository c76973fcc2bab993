import { z } from 'zod';
import type { DocumentSource, Mark, Tally } from '../port.js';
import type { Generation } from './catalogue.js';
import { IS_DOCUMENT } from './filters.js';
import { MARK_SEARCH, markIn, type Search } from './profile-reader.js';
import type { Publisher } from './publisher.js';
import type { Target } from './writes.js';

const TALLY_SEARCH: Search = {
  filters: [IS_DOCUMENT],
  size: 0,
  source: [],
  aggs: { versions: { stats: { field: 'version' } } },
};
const Tallied = z.object({ versions: z.object({ count: z.number(), sum: z.number() }) });

/** Compares two sums, and the documents themselves only if those differ. */
export async function repair(
  publisher: Publisher,
  generation: Generation,
  source: DocumentSource,
): Promise<number> {
  const tally = await source.tally();
  if (!tally.isPublished) return 0;
  const target = { generation, profileId: source.profileId };
  const [marked, tallied] = await publisher.readerOf(target).search([MARK_SEARCH, TALLY_SEARCH]);
  const mark = markIn(marked);
  if (mark && mark.epoch !== tally.latest.epoch) {
    // Tables that were made again are no drift, but nothing else may come to publish them.
    await publisher.catchUp(generation, source);
    return 0;
  }
  if (!mark) {
    await publisher.catchUp(generation, source);
    return tally.documents;
  }
  const { count, sum } = Tallied.parse(tallied?.aggregations).versions;
  if (count === tally.documents && sum === tally.versionSum) return 0;
  return mend(publisher, target, source, { mark, tally });
}

/** The index is read before the store, so what is written meanwhile is not taken for drift. */
async function mend(
  publisher: Publisher,
  target: Target,
  source: DocumentSource,
  { mark, tally: { latest } }: { mark: Mark; tally: Tally },
): Promise<number> {
  const { epoch } = mark;
  const unmatched = await publisher.readerOf(target).inventory([]);
  let wrong = 0;
  for (let read: Mark | null = null, more = true; more;) {
    const changes = await source.changesSince(read);
    if (changes.mark.epoch !== epoch) return wrong;
    const stale = changes.documents.filter(({ id, version }) => {
      const held = unmatched.get(id);
      unmatched.delete(id);
      return version <= latest.version && (held?.epoch !== epoch || held.version !== version);
    });
    await publisher.put(target, epoch, stale);
    wrong += stale.length;
    ({ mark: read, more } = changes);
  }
  await publisher.bury(
    target,
    [...unmatched].map(([id, held]) => [id, held.epoch < epoch ? { epoch, version: 0 } : held]),
  );
  wrong += unmatched.size;
  if (wrong > 0) await publisher.reveal(target, mark);
  return wrong;
}
