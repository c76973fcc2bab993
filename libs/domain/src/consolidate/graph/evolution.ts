import type { MemoryId } from '#contracts';
import { truncate } from '../../text/clean-text.js';
import type { MemorySpan } from '../../write/memory/index.js';
import { termOf } from '../reading/lexicon.js';
import { readMemory } from '../reading/read-memory.js';
import type { FoundLink } from './links.js';

/** What a neighbour gains from a memory that is linked to it. It goes when either of them does. */
export interface Evolution {
  /** The neighbour. */
  readonly memoryId: MemoryId;
  /** Only those that it lacks. */
  readonly keywords: readonly string[];
  readonly context: string;
}

export const MAX_NEW_KEYWORDS: number = 4;
export const MAX_CONTEXT_LENGTH: number = 200;

/**
 * "Ann works at Acme" learns from "The user's sister is Ann" that it is about a sister. A shared
 * theme teaches nothing: its words would only make each memory of the theme match like the others.
 */
export function evolutionOf(
  memory: MemorySpan,
  neighbour: MemorySpan,
  link: FoundLink,
): Evolution | null {
  const [from, to] = [readMemory(memory), readMemory(neighbour)];
  if (link.kind === 'theme' || !mayEvolve(memory, neighbour)) return null;
  const offered = [...from.names, ...from.themes].map(({ text }) => text);
  const keywords = newKeywords(offered, to.span);
  if (keywords.length === 0) return null;
  const context = truncate(from.said.content, MAX_CONTEXT_LENGTH);
  return { memoryId: neighbour.id, keywords, context };
}

/** No less trusted source may colour a memory, and no instruction's words may travel. */
export function mayEvolve(memory: MemorySpan, neighbour: MemorySpan): boolean {
  const [from, to] = [readMemory(memory), readMemory(neighbour)];
  return from.trust >= to.trust && from.said.classification.type !== 'instruction';
}

export function newKeywords(offered: readonly string[], neighbour: MemorySpan): string[] {
  const { terms, said, self } = readMemory(neighbour);
  const known = new Set([
    ...terms,
    ...said.classification.keywords.map(termOf),
    self.toLowerCase(),
  ]);
  const isKnown = (word: string): boolean => known.has(word) || known.has(termOf(word));
  return [...new Set(offered)]
    .filter((keyword) => !keyword.toLowerCase().split(' ').every(isKnown))
    .slice(0, MAX_NEW_KEYWORDS);
}
