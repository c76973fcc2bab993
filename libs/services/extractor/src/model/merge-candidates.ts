import type { Candidate } from '#contracts';
import type { Excerpt } from './excerpt.js';

/**
 * One of each statement a message, in the order in which they were said. The same words from two
 * messages stay two: Turin, Basel, Turin is three assertions. Paraphrases are the classifier's job.
 */
export function mergeCandidates(
  candidates: readonly Candidate[],
  excerpts: readonly Excerpt[],
): Candidate[] {
  const kept = new Map<string, { candidate: Candidate; message: number; offset: number }>();
  for (const candidate of candidates) {
    const [citation] = candidate.citations;
    const message = excerpts.findIndex(({ turn }) => turn.id === citation?.messageId);
    const excerpt = excerpts[message];
    const offset =
      excerpt && citation ? excerpt.turn.text.indexOf(citation.quote, excerpt.from) : -1;
    const key = JSON.stringify([message, plain(candidate.subject), plain(candidate.content)]);
    const twin = kept.get(key);
    // Of two alike, one whose quotation is really there.
    if (!twin || (twin.offset < 0 && offset >= 0)) kept.set(key, { candidate, message, offset });
  }
  return [...kept.values()]
    .sort((a, b) => a.message - b.message || a.offset - b.offset)
    .map(({ candidate }) => candidate);
}

function plain(text: string): string {
  return text
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/[.。]$/, '');
}
