import type { SensitiveKind } from '#contracts';
import { isFunctionWord } from '../recall/terms/function-words.js';
import { wordsOf } from '../recall/terms/tokenize.js';
import { wordSet } from '../write/grammar/word-set.js';

/** A message is known by its redacted text, so changing one makes resent messages look new. */
export const REDACTION_MARKERS: Readonly<Record<SensitiveKind, string>> = {
  credential: '[redacted credential]',
  card: '[redacted card]',
  email: '[redacted email]',
  phone: '[redacted phone]',
  bankAccount: '[redacted account]',
  nationalId: '[redacted id]',
  ipAddress: '[redacted address]',
};

const CLAUSE_END = /[,;]|[.!?](?:\s|$)|\b(?:and|but)\b/;
/** The marker is the value that the clause gives, or was, before a reader left it out. */
const AS_VALUE = /(?:\b(?:is|are|was|were|been|to|as|now)|[:=])[\s"'`]{0,3}(?:\[?redacted\b|$)/i;
const ABOUT_SECRETS = wordSet(`
  redacted credential credentials password passphrase pin key token secret api access card credit
  debit number code email phone account id address ip user assistant new use uses used shared gave
  given provided sent mentioned`);
const WORDS_OF_SUBSTANCE: number = 2;

/** Whether a statement made from `source` tells no more than that a secret stood there. */
export function tellsOnlyOfRedaction(statement: string, source: string): boolean {
  if (!Object.values(REDACTION_MARKERS).some((marker) => source.includes(marker))) return false;
  return statement.split(CLAUSE_END).every((clause) => {
    if (AS_VALUE.test(clause.trim())) return true;
    const telling = wordsOf(clause).filter(
      (word) => !isFunctionWord(word) && !ABOUT_SECRETS.has(word),
    );
    return telling.length < (/redacted/i.test(clause) ? WORDS_OF_SUBSTANCE : 1);
  });
}
