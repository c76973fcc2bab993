import { type Event, ProposalContent } from '#contracts';
import { assertionOfPassage, blanked, overlaps, stretchOf } from '#domain';
import { type ProfileTransaction, putInQuarantine } from '#store';
import type { Ruling } from './hearings.js';

/**
 * A model may see an instruction in a tool's text where the rules saw no sign. Its candidate is
 * dropped, since a tool gives no instruction, and the words that it quoted are quarantined.
 */
export async function quarantineToolOrders(
  transaction: ProfileTransaction,
  rulings: readonly Ruling[],
): Promise<Event[]> {
  const barred = rulings.flatMap(({ job, verdicts }) =>
    job.event.data.candidates.flatMap((id, index) => {
      const verdict = verdicts[index];
      return verdict?.outcome === 'drop' && verdict.check === 'evidence' ? { job, id } : [];
    }),
  );
  await transaction.vault.load(barred.map(({ id }) => id));
  const events: Event[] = [];
  const taken: { messageId: string; from: number; to: number }[] = [];
  for (const { job, id } of barred) {
    const { type, citations } = transaction.vault.read(ProposalContent, id).candidate;
    const [claim] = citations;
    if (type !== 'instruction' || !claim) continue;
    const { messageId, quote } = claim;
    const message = (await transaction.messages.load([messageId])).find(messageId);
    if (message?.origin !== 'tool') continue;
    const stretch = stretchOf(quote, blanked(message));
    const held = [...message.withheld, ...taken.filter((each) => each.messageId === messageId)];
    if (held.some((other) => overlaps(other, stretch))) continue;
    taken.push({ messageId, ...stretch });

    const nameOf = await transaction.sessions.namesOf([message.sessionId]);
    const turn = { ...message, sessionName: nameOf(message.sessionId) };
    const quarantine = { source: 'tool', sign: 'standing', ...stretch } as const;
    const content = assertionOfPassage(turn, quarantine, job.event.data.producer);
    const { ingestionId } = job.work;
    events.push(putInQuarantine(transaction, { ingestionId, content, quarantine }));
  }
  return events;
}
