import { z } from 'zod';
import type { RecordedEvent } from '#contracts';
import { concernsIngestion, concernsStanding, mayBeEvidence } from '#domain';
import { Vault } from '#log';
import { scrubFilings } from '../erase/borrowers.js';
import { reachOf } from '../erase/reach.js';
import { idsWhere, messagesOf } from '../erase/select.js';
import { ProfileView } from '../profile-view.js';
import { Tags } from '../tags.js';
import { referencesOf } from './references.js';

const EVENTS_A_PAGE: number = 50;

/** They tell of this store's own upkeep, or name what is gone. */
const NOT_EXPORTED: ReadonlySet<string> = new Set([
  'vectors.stored',
  'vectors.deferred',
  'content.erased',
  'consolidation.requested',
  'consolidation.advanced',
  'consolidation.completed',
]);

/** How much of a profile an export holds. */
export interface Share {
  /** The vault rows that it lacks. */
  readonly absent: ReadonlySet<string>;
  /** Those that it holds with some words taken out. */
  readonly rewritten: ReadonlyMap<string, object>;
  covers(event: RecordedEvent): boolean;
}

export async function wholeShare({ sql }: ProfileView): Promise<Share> {
  const erased = await sql.rows(z.object({ id: z.string() }), 'select id from erased');
  return {
    absent: new Set(erased.map(({ id }) => id)),
    rewritten: new Map(),
    covers: ({ type }) => !NOT_EXPORTED.has(type),
  };
}

/** What would be left if everybody else were erased, by the very rules of erasure. */
export async function speakersShare(view: ProfileView, speaker: string): Promise<Share> {
  const others = await idsWhere(
    view,
    // With their other parts: a fingerprint is of one role and speaker.
    'fingerprint not in (select fingerprint from messages where id = any($1))',
    [await spokenBy(view, speaker)],
  );
  const reach = await reachOf(view, others);
  const rehearsal = new Rehearsal(view.sql, view);
  await scrubFilings(rehearsal, reach.messageIds, reach.ids);
  const absent = new Set([...(await wholeShare(view)).absent, ...reach.ids]);

  const ingestions = new Set<string>();
  for await (const events of eventsOf(view)) {
    for (const event of events.filter(concernsIngestion)) {
      const isTheirs = referencesOf(event).some(
        ({ type, id }) => ['message', 'assertion'].includes(type) && !absent.has(id),
      );
      if (isTheirs) ingestions.add(event.data.ingestionId);
    }
  }
  return {
    absent,
    rewritten: rehearsal.vault.rewritten,
    covers: (event) =>
      concernsStanding(event) ||
      (concernsIngestion(event) && ingestions.has(event.data.ingestionId)),
  };
}

export async function* eventsOf({ stream }: ProfileView): AsyncGenerator<RecordedEvent[]> {
  for (
    let version = 0, page;
    (page = await stream.after(version, EVENTS_A_PAGE)).length > 0;
    version += page.length
  )
    yield page;
}

/** A system prompt, and the reasoning before a reply, have no speaker of their own. */
async function spokenBy(view: ProfileView, speaker: string): Promise<string[]> {
  const tags = new Tags(view.key);
  const ids: string[] = [];
  for await (const message of messagesOf(view, await idsWhere(view, 'true', []))) {
    const isSpoken = mayBeEvidence(message.origin) || message.origin === 'remembered';
    if (isSpoken && tags.ofSpeaker(message) === tags.of('speaker', speaker)) ids.push(message.id);
  }
  view.vault.forget();
  return ids;
}

class NotingVault extends Vault {
  readonly rewritten = new Map<string, object>();

  override rewrite(id: string, content: object): Promise<void> {
    this.rewritten.set(id, content);
    return Promise.resolve();
  }
}

/** A view that notes what an erasure would rewrite, and changes nothing. */
class Rehearsal extends ProfileView {
  override readonly vault = new NotingVault(this.sql, this);
}
