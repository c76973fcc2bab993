import { contentTermsOf } from '../../recall/query/query-terms.js';
import { signOf } from '../../trust/index.js';
import type { MemorySpan } from '../../write/memory/index.js';
import { isDerived, type Near, readMemory } from '../reading/read-memory.js';
import { wordingOf } from '../reading/wording.js';
import { type Evolution, MAX_CONTEXT_LENGTH, mayEvolve, newKeywords } from './evolution.js';
import type { FoundLink } from './links.js';

/** Below this, with no word in common, nothing but the model's word relates two memories. */
const LEAST_SIMILARITY: number = 0.3;
const MAX_KEYWORD_LENGTH: number = 40;

function termsOf(text: string): string[] {
  return contentTermsOf(text).map(({ term }) => term);
}

/** A link that a model proposes and the rules did not find, so that it can only be one of theme. */
export function proposedLink(memory: MemorySpan, near: Near, via: string): FoundLink | null {
  const [a, b] = [readMemory(memory), readMemory(near.memory)];
  const sharesWords = a.themes.some(({ key }) => b.terms.includes(key));
  if (isDerived(a) || isDerived(b) || (near.similarity < LEAST_SIMILARITY && !sharesWords))
    return null;
  const isLabel = via.length <= MAX_KEYWORD_LENGTH && signOf(via, 'tool') === null;
  return { memoryId: b.id, kind: 'theme', via: isLabel ? via.trim() : '' };
}

/** Keywords must be words of the new memory, and a context may name only what the two name. */
export function proposedEvolution(
  memory: MemorySpan,
  neighbour: MemorySpan,
  proposed: Pick<Evolution, 'keywords' | 'context'>,
): Evolution | null {
  if (!mayEvolve(memory, neighbour)) return null;
  const [from, to] = [readMemory(memory), readMemory(neighbour)];
  const offered = new Set(termsOf(from.said.content));
  const isOffered = (keyword: string): boolean => {
    const terms = keyword.length <= MAX_KEYWORD_LENGTH ? termsOf(keyword) : [];
    return terms.length > 0 && terms.every((term) => offered.has(term));
  };
  const keywords = newKeywords(proposed.keywords.filter(isOffered), neighbour);
  const context = proposed.context.trim();
  const isSound = (): boolean => {
    const { names, figures, negations } = wordingOf(context, to.self, to.said.said);
    const known = new Set([...offered, ...termsOf(to.said.content)]);
    return (
      names.every(({ text }) => termsOf(text).every((term) => known.has(term))) &&
      figures.every((figure) => [...from.figures, ...to.figures].includes(figure)) &&
      (negations === 0 || from.negations + to.negations > 0) &&
      signOf(context, 'tool') === null
    );
  };
  const kept = context.length < MAX_CONTEXT_LENGTH && isSound() ? context : '';
  return keywords.length > 0 || kept !== ''
    ? { memoryId: neighbour.id, keywords, context: kept }
    : null;
}
