import { lineUp, type StoredSequence } from './line-up.js';

/** A message as identity sees it. Both strings are keyed hashes. */
export interface Identifiable {
  /** From the caller's id, or from content and the message's own time. Null if it has neither. */
  readonly key: string | null;
  /** From role, speaker and content. */
  readonly fingerprint: string;
  /** False for a system prompt, which clients put before any slice of the history. */
  readonly inSequence: boolean;
}

export interface KnownMessages extends StoredSequence {
  /** Every fingerprint that has been stored under each key. */
  readonly keys: ReadonlyMap<string, readonly string[]>;
}

export type Identity = 'new' | 'duplicate' | 'revision';

export function identify(messages: readonly Identifiable[], known: KnownMessages): Identity[] {
  const sequence = messages.filter(({ inSequence }) => inSequence);
  const linedUp = lineUp(
    sequence.map(({ fingerprint }) => fingerprint),
    known,
  );
  const repeated = new Set(sequence.filter((_, index) => linedUp[index]));
  const keys = new Map(known.keys);

  return messages.map((message): Identity => {
    if (message.key === null) return repeated.has(message) ? 'duplicate' : 'new';
    const versions = keys.get(message.key) ?? [];
    if (versions.includes(message.fingerprint)) return 'duplicate';
    keys.set(message.key, [...versions, message.fingerprint]);
    return versions.length === 0 ? 'new' : 'revision';
  });
}
