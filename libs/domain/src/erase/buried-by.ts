import type { Tombstone } from '#contracts';
import type { Identifiable } from '../write/identity/index.js';

/**
 * Tells the messages that are erased ones, sent again: by their id or time, or by their words when
 * either side has neither. The same words under a new id were said anew.
 */
export function buriedBy(tombstones: readonly Tombstone[]): (message: Identifiable) => boolean {
  const keys = new Set(tombstones.map(({ key }) => key));
  const words = new Set(tombstones.map(({ fingerprint }) => fingerprint));
  const unkeyed = new Set(
    tombstones.filter(({ key }) => key === null).map(({ fingerprint }) => fingerprint),
  );
  return ({ key, fingerprint }) =>
    key === null ? words.has(fingerprint) : keys.has(key) || unkeyed.has(fingerprint);
}
