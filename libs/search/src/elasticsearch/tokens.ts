import { hash } from 'node:crypto';
import type { ProfileId } from '#contracts';
import type { Occurrence } from '#domain';

const TOKEN_LENGTH = 11;
/** A document with more terms has them in 64 parts, and a search reads only the parts it needs. */
const MAX_UNDIVIDED_TERMS = 256;
const WHOLE = 'all';

/** By part: for each token a space and the token, then `count.passages` unless both are 1. */
export type PackedOccurrences = Readonly<Record<string, string>>;

/**
 * A term as the server sees it: short, free of syntax, and its profile's own, so that profiles on
 * one shard share no postings and no frequencies. It is not a secret: a guess can be checked.
 */
export function tokenOf(profileId: ProfileId, term: string): string {
  return hash('sha256', profileId + term, 'base64url').slice(0, TOKEN_LENGTH);
}

export function packOccurrences(
  tokens: readonly (readonly [string, Occurrence])[],
): PackedOccurrences {
  const parts: Record<string, string> = {};
  for (const [token, { count, passages }] of tokens) {
    const part = tokens.length > MAX_UNDIVIDED_TERMS ? token.charAt(0) : WHOLE;
    const detail = count === 1 && passages === 1 ? '' : `${count}.${passages}`;
    parts[part] = `${parts[part] ?? ''} ${token}${detail}`;
  }
  return parts;
}

export function partsHolding(tokens: readonly string[]): string[] {
  return [WHOLE, ...new Set(tokens.map((token) => token.charAt(0)))];
}

export function occurrenceIn(packed: PackedOccurrences, token: string): Occurrence | null {
  const part = packed[WHOLE] ?? packed[token.charAt(0)] ?? '';
  const start = part.indexOf(` ${token}`);
  if (start === -1) return null;
  const end = part.indexOf(' ', start + 1);
  const detail = part.slice(start + 1 + TOKEN_LENGTH, end === -1 ? undefined : end);
  const [count = 1, passages = 1] = detail === '' ? [] : detail.split('.').map(Number);
  return { count, passages };
}
