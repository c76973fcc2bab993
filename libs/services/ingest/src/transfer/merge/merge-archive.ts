import type { Imported } from '#contracts';
import { Refusal } from '#http';
import { allowPauses, appendHistory, Holdings, type ProfileTransaction } from '#store';
import type { Archive, ToldEvent } from '../read/archive.js';
import { ContentWriter } from './content-writer.js';
import { Fates, type Known } from './fates.js';
import { judgeDerived } from './judge-derived.js';
import { placeMessages } from './place-messages.js';
import { retell } from './retell.js';

/** Gives a profile all that it lacks of an export, and has not erased. `models` are the deployment's own. */
export async function mergeArchive(
  transaction: ProfileTransaction,
  archive: Archive,
  told: readonly ToldEvent[],
  models: readonly string[],
): Promise<Omit<Imported, 'searchable'>> {
  await allowPauses(transaction);
  const holdings = new Holdings(transaction);
  const known = await knownOf(holdings, archive);
  const fates = new Fates();
  await placeMessages(transaction, archive, known, fates);
  const scrub = await judgeDerived(holdings, archive, known, fates);
  const ingestions = await holdings.among('ingestions', told.flatMap(acceptedIn));
  const feedback = new Set((await transaction.stream.ofType('feedback.given')).map(({ id }) => id));
  const retelling = retell(transaction, told, fates, { ingestions, feedback, models });

  const before = await transaction.counts();
  await new ContentWriter(transaction, archive, fates, scrub).write(retelling);
  await appendHistory(transaction, retelling.events);
  const after = await transaction.counts();

  const parts = [...archive.parts.keys()];
  const accepted = retelling.events.flatMap((event) =>
    event.type === 'ingestion.accepted' ? event.data.ingestionId : [],
  );
  return {
    sessions: after.sessions - before.sessions,
    messages: after.messages - before.messages,
    // An earlier statement can join two memories into one.
    memories: Math.max(0, after.memories - before.memories),
    events: retelling.events.length,
    duplicates: parts.filter((id) => !fates.fresh.has(id) && !fates.buried.has(id)).length,
    erased: parts.filter((id) => fates.buried.has(id)).length,
    pending: (await transaction.ingestions.pendingAmong(accepted)).length,
  };
}

function acceptedIn({ type, data }: ToldEvent): string[] {
  return type === 'ingestion.accepted' ? [data.ingestionId] : [];
}

async function knownOf(holdings: Holdings, archive: Archive): Promise<Known> {
  const ids = [...archive.rows.keys()];
  const stored = await holdings.among('vault', ids);
  const messages = await holdings.among('messages', [...stored]);
  const assertions = await holdings.among('assertions', [...stored]);
  for (const { type, id, line } of [...stored].map((each) => archive.row(each))) {
    if (messages.has(id) !== (type === 'message') || assertions.has(id) !== (type === 'assertion'))
      throw new Refusal(
        400,
        `Line ${line}: this profile has the id ${id} for something that is no ${type}.`,
      );
  }
  return { stored, erased: await holdings.among('erased', ids) };
}
