import { isFunctionWord } from '../terms/function-words.js';
import { wordsOf } from '../terms/tokenize.js';

const MAX_PARTS = 4;
/** Past this a query is a pasted text, and its questions are not the asker's. */
const MAX_LENGTH = 600;

const ASKING = 'what|which|who|whom|whose|where|when|why|how';
const AUXILIARY = 'do|does|did|is|are|was|were|has|have|had|will|can';
const INVERTED = `(?:${AUXILIARY}) (?:i|you|we|he|she|it|they|there|my|our|the)\\b`;
/** After "and", "when I left" is a clause of the first question, and "when did I leave" a second. */
const ANOTHER_QUESTION = `(?:${ASKING})(?:['’]s\\b|(?: \\S+){0,3}? (?:${AUXILIARY})\\b|(?<=who) \\S+(?:s|ed)\\b)|${INVERTED}`;
const BOUNDARY = new RegExp(
  `(?<=[?？؟])\\s*(?:(?:and|also),? )?|(?:,? and(?: also)?|[,;]) (?=${ANOTHER_QUESTION})`,
  'i',
);
const ASKS = new RegExp(`[?？؟]$|\\b(?:${ASKING})\\b|^${INVERTED}`, 'i');
const REFERS_BACK = /\b(?:he|she|it|they|him|her|them|his|its|their|there)\b/i;

/**
 * The questions of a compound query, or none if it asks one thing. A question that refers back
 * ("and where does she work?") is given what the one before it was about.
 */
export function splitQuestions(query: string): string[] {
  if (query.length > MAX_LENGTH) return [];
  const parts = query
    .split(BOUNDARY)
    .map((part) => part.trim())
    .filter((part) => ASKS.test(part) && contentOf(part).length > 0);
  if (parts.length < 2 || parts.length > MAX_PARTS) return [];
  return parts.map((part, at) => {
    const before = parts[at - 1];
    return before !== undefined && REFERS_BACK.test(part)
      ? `${part} (${contentOf(before).join(' ')})`
      : part;
  });
}

function contentOf(text: string): string[] {
  return wordsOf(text).filter((word) => !isFunctionWord(word));
}
