import type { Candidate } from '#contracts';
import { classifyStatement } from '../classify/classify-statement.js';
import type { Turn } from '../turn.js';
import { cite } from './draft.js';

const MIN_LENGTH = 6;
const MAX_LENGTH = 200;
/** "I" or "my" at the start of a sentence: the one sign of a personal statement that needs no grammar. */
const OPENS_WITH_THE_SPEAKER =
  /^(?:我|私[はの]|僕[はの]|저는|나는|제 |(?:ich|meine?|je|mon|ma|mes|yo|soy|tengo|vivo|mis?|io|sono|mi[oa]|eu|sou|tenho|moro|meu|minha|ik|mijn|jag|jestem|mam|я|мой|моя|меня|у меня|أنا|אני|मैं|मेरा|मेरी) |j['’])/iu;
const ASKS_OR_QUOTES = /[?？؟¿:："“«「]|[吗呢か까][。.]?$/u;

/** A statement in a language that the rules do not read is kept as it was said, or not at all. */
export function verbatimCandidate(sentence: string, turn: Turn): Candidate | null {
  const long = /^\p{Script=Latin}/u.test(sentence)
    ? sentence.split(' ').length >= 3
    : sentence.length >= MIN_LENGTH;
  const sized = long && sentence.length <= MAX_LENGTH;
  if (!sized || !OPENS_WITH_THE_SPEAKER.test(sentence) || ASKS_OR_QUOTES.test(sentence))
    return null;
  const classification = classifyStatement(sentence, turn);
  const { subject, type } = classification;
  return {
    content: sentence,
    subject,
    type,
    occurredAt: null,
    citations: [cite(turn, sentence)],
    classification,
  };
}
