import type { ProfileId } from '#contracts';
import { indexEntryOf, positionOf, type SearchDocument } from '#domain';
import { topicOf } from '../holdings.js';
import type { Mark } from '../port.js';
import type { Write } from './bulk-queue.js';
import type { Card } from './card.js';
import type { Generation } from './catalogue.js';
import { linksTo } from './links.js';
import { packOccurrences, tokenOf } from './tokens.js';
import { bytesOf, vectorFieldOf } from './vectors.js';

/** A log's version is a 32-bit signed integer. */
const VERSIONS_AN_EPOCH = 2 ** 31;

/** One profile's part of one index. */
export interface Target {
  readonly generation: Generation;
  readonly profileId: ProfileId;
}

export function documentWrite(target: Target, epoch: number, document: SearchDocument): Write {
  const { profileId } = target;
  const { features, bounds, terms } = indexEntryOf(document);
  const tokens = [...terms].map(([term, found]) => [tokenOf(profileId, term), found] as const);
  const vectors = document.vectors.flatMap((vector) => {
    const bytes = bytesOf(vector);
    return bytes === null ? [] : [{ field: vectorFieldOf(document.model, vector), bytes }];
  });
  const topic = topicOf(document);
  const card: Card = {
    features,
    bounds,
    topic: topic === null ? null : tokenOf(profileId, topic),
    vectorFields: [...new Set(vectors.map(({ field }) => field))],
  };
  return writeOf(
    target,
    document.id,
    { epoch, version: document.version },
    {
      kind: document.kind,
      ...bounds,
      saidAt: features.said.at,
      position: positionOf(features),
      // The rest of `newerFirst`: memories before messages, then by a fingerprint of 52 bits.
      tiebreak: (features.kind === 'message' ? 2 ** 52 : 0) + features.fingerprint,
      length: features.length,
      words: tokens.map(([token, { count }]) => `${token} `.repeat(count)).join(''),
      terms: tokens.map(([token]) => token),
      vectors: vectors.map(({ field, bytes }) => ({ [field]: bytes })),
      links: linksTo(card),
      card: JSON.stringify(card),
      occurrences: packOccurrences(tokens),
    },
  );
}

/** Takes a document's place. The server would soon forget a deletion, and let a late write in. */
export function tombstoneWrite(target: Target, id: string, mark: Mark): Write {
  return writeOf(target, id, mark, { kind: 'tombstone' });
}

/** Says that the index holds the profile's documents up to `mark`. It shares their shard. */
export function markWrite(target: Target, mark: Mark): Write {
  return writeOf(target, 'mark', mark, { kind: 'mark' });
}

function writeOf(
  { generation, profileId }: Target,
  id: string,
  { epoch, version }: Mark,
  fields: object,
): Write {
  return {
    alias: generation.alias,
    id: `${profileId}:${id}`,
    routing: profileId,
    stamp: epoch * VERSIONS_AN_EPOCH + version,
    body: { ...fields, profile: profileId, id, epoch, version },
  };
}
