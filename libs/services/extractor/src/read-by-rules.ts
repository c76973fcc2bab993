import type { Candidate } from '#contracts';
import { extractStatements, RULES_VERSION } from '#domain';
import { NO_USAGE } from '#models';
import type { MessageSet } from '#store';
import { type ExtractorJob, type Reading, unreadOf } from './reading.js';

export async function readByRules(
  jobs: readonly ExtractorJob[],
  messages: MessageSet,
  giveWay: () => Promise<void>,
): Promise<Reading[]> {
  const readings: Reading[] = [];
  for (const job of jobs) {
    const candidates: Candidate[] = [];
    for (const turn of new Set(unreadOf(job, messages).map((unread) => unread.turn))) {
      candidates.push(...extractStatements(turn, messages.before(turn)));
      // Parsing holds the event loop, and recalls must get their turn.
      await giveWay();
    }
    const producer = { model: 'rules', prompt: RULES_VERSION };
    readings.push({ job, candidates, unread: [], failure: null, producer, usage: NO_USAGE });
  }
  return readings;
}
