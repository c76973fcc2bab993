import type { WeightedTerm } from '../hits.js';
import { isFramingWord, isFunctionWord } from '../terms/function-words.js';
import { stem } from '../terms/stem.js';
import { isLoneLetter, wordsOf } from '../terms/tokenize.js';
import { WEIGHTS } from '../weights.js';

const MAX_TERMS = 128;
/** "IT", "US", "May", "Will": a capital inside a sentence marks a name, not a function word. */
const CAPITALISED = /(?<=[\p{L},] )\p{Lu}\p{L}{1,8}\b/gu;

/** The terms worth searching for. A text of nothing but function words keeps them all. */
export function contentTermsOf(
  text: string,
  lesser: ReadonlyMap<string, number> = new Map(),
): WeightedTerm[] {
  const words = wordsOf(text);
  const shouts = text === text.toUpperCase();
  const names = new Set(shouts ? [] : wordsOf((text.match(CAPITALISED) ?? []).join(' ')));
  const content = words.filter((word) => !isFunctionWord(word) || names.has(word));
  return distinctTerms(
    (content.length > 0 ? content : words).map((word) => ({
      term: stem(word),
      weight: lesser.get(word) ?? weightOf(word),
    })),
  );
}

/** Each term once, at its highest weight. A very long query keeps its two ends. */
export function distinctTerms(terms: readonly WeightedTerm[]): WeightedTerm[] {
  const weights = new Map<string, number>();
  for (const { term, weight } of terms) weights.set(term, Math.max(weight, weights.get(term) ?? 0));
  return [...weights]
    .filter((_, index) => index < MAX_TERMS / 2 || index >= weights.size - MAX_TERMS / 2)
    .map(([term, weight]) => ({ term, weight }));
}

function weightOf(word: string): number {
  if (isFramingWord(word)) return WEIGHTS.terms.framing;
  return isLoneLetter(word) ? WEIGHTS.terms.loneLetter : 1;
}
