import type { Candidate } from '#contracts';
import { tellsOnlyOfRedaction } from '#domain';
import type { MessageSet } from '#store';
import type { Reading } from './reading.js';

/** "The user's password is [redacted credential]" is true, and worth nothing. */
export function withoutBareRedactions(
  readings: readonly Reading[],
  messages: MessageSet,
): Reading[] {
  const isBare = ({ content, citations }: Candidate): boolean =>
    citations.some(({ messageId }) =>
      tellsOnlyOfRedaction(content, messages.find(messageId)?.text ?? ''),
    );
  return readings.map((reading) => ({
    ...reading,
    candidates: reading.candidates.filter((candidate) => !isBare(candidate)),
  }));
}
