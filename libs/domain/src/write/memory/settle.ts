import type { Candidate, Classification, Given } from '#contracts';
import { chainKey } from '../fold/index.js';
import { UNNAMED_HUMAN } from '../turn.js';

export interface Filing {
  readonly classification: Classification;
  readonly chain: string;
}

/** The chain that a statement joins. What a caller has given outweighs what was worked out. */
export function settle(candidate: Candidate, found: Classification, given: Given | null): Filing {
  const classification = {
    ...found,
    type: given?.type ?? found.type,
    importance: given?.importance ?? found.importance,
  };
  if (given?.amends) return asEdit(candidate, classification, given.amends.chain, given.topicKey);
  if (given?.topicKey === undefined) return { classification, chain: chainKey(classification) };
  return underKey(candidate, classification, given.topicKey, given.type === undefined);
}

/** An edit stays in the chain of what it edits, whatever its new words are about. */
function asEdit(
  candidate: Candidate,
  found: Classification,
  chain: string,
  topicKey = found.topicKey,
): Filing {
  const keepsItsClaim = candidate.classification !== undefined || chainKey(found) === chain;
  const claim = keepsItsClaim ? {} : wholeClaim(candidate.content);
  const edit = { subject: candidate.subject, topicKey, heldFrom: null, corrects: false };
  return { classification: { ...found, ...claim, ...edit }, chain };
}

/**
 * A caller's key holds one value, however the statements under it are worded. They are told apart
 * by subject only where it is beyond doubt: a named one, in words that give that very key.
 */
function underKey(
  candidate: Candidate,
  found: Classification,
  topicKey: string,
  mayRetype: boolean,
): Filing {
  const isSameKey = found.topicKey === topicKey;
  const type = mayRetype && found.type !== 'instruction' ? 'fact' : found.type;
  const claim = isSameKey ? {} : wholeClaim(candidate.content);
  const classification = { ...found, ...claim, type, topicKey, exclusive: true };
  const subject = isSameKey && /^\p{Lu}/u.test(found.subject) ? found.subject : UNNAMED_HUMAN;
  return { classification, chain: chainKey({ type, subject, topicKey }) };
}

function wholeClaim(content: string): Partial<Classification> {
  return {
    value: wordingKey(content),
    stance: 'affirms',
    exclusive: false,
    replaces: null,
    heldFrom: null,
  };
}

/** Equal for texts that differ only in case, spacing or a closing full stop. */
export function wordingKey(content: string): string {
  return content
    .trim()
    .toLowerCase()
    .split(/\s+/)
    .join(' ')
    .replace(/[.!。]$/, '');
}
