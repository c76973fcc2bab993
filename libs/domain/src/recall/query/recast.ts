const ASKING = /^(?:what|which|who|whom|whose|where|when|why|how)$/i;
const DO = /^(?:do|does|did)$/i;
const AUXILIARY =
  /^(?:do|does|did|am|is|are|was|were|has|have|had|will|would|can|could|should|might)$/i;
const PRONOUN = /^(?:i|you|he|she|it|we|they)$/i;
const OPENS_A_NOUN_PHRASE = /^(?:the|a|an|my|our|your|his|her|their|its|some)$|['’]s$/i;
/** Words of a question phrase that an answer would not repeat. */
const EMPTY = /^(?:many|much|long|often|kinds?|types?|sorts?|of)$/i;
const MAX_QUESTION_PHRASE = 6;

/**
 * An English question in the word order of its answer: "Which bus do I take?" gives "I take bus".
 * It is only ever embedded, so it need not be grammatical. Null if the text is no such question.
 */
export function recastAsStatement(question: string): string | null {
  const words = question
    .replace(/\b(what|who|where|when|how)['’]s\b/i, '$1 is')
    .replaceAll('?', ' ')
    .split(/\s+/)
    .filter((word) => word !== '');
  const asksAt = words.slice(0, 2).findIndex((word) => ASKING.test(word));
  const verbAt = words.slice(0, MAX_QUESTION_PHRASE).findIndex((word) => AUXILIARY.test(word));
  if (asksAt < 0 && verbAt !== 0) return null;
  if (verbAt < 0) return words.slice(asksAt + 1).join(' ') || null;

  const sought = words.slice(asksAt + 1, verbAt).filter((word) => !EMPTY.test(word));
  const [verb = '', subject, ...rest] = words.slice(verbAt);
  if (subject === undefined) return null;
  return [...inOrder(verb, subject, rest), ...sought].join(' ');
}

function inOrder(verb: string, subject: string, rest: readonly string[]): string[] {
  if (DO.test(verb)) return [subject, ...rest];
  const subjectIsOneWord = PRONOUN.test(subject) || !OPENS_A_NOUN_PHRASE.test(subject);
  return subjectIsOneWord ? [subject, verb, ...rest] : [subject, ...rest, verb];
}
