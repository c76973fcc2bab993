import { randomUUID } from 'node:crypto';
import type { Step } from '#bus';
import { ConsolidationId, type LifecycleSettings } from '#contracts';
import { nextRunOf } from '#domain';
import type { Head } from '#log';
import { moveAlarm, type Outlook, type ProfileHandle, Upkeep } from '#store';

/** Begins a run if one is due, and else sees to the profile's alarm. */
export async function betweenRuns(
  profile: ProfileHandle,
  { version: seen }: Head,
  { news, alarm }: Outlook,
  settings: LifecycleSettings,
): Promise<Step> {
  const now = Date.now();
  const isQuiet = settings.automatic && news.memories === 0;
  const dueAt = isQuiet
    ? await profile.read((view) => new Upkeep(view, settings).nextDueAt(now))
    : null;
  const intent = nextRunOf({ news, dueAt, alarm }, settings, now);

  if ('trigger' in intent) {
    const data = {
      consolidationId: ConsolidationId.parse(randomUUID()),
      ...intent,
      referenceAt: null,
    };
    return {
      seen,
      againIn: 0,
      commit: (transaction) => transaction.append([{ type: 'consolidation.requested', data }]),
    };
  }
  if (intent.at === (alarm?.at ?? null)) return { seen, againIn: null };
  return { seen, againIn: null, commit: (transaction) => moveAlarm(transaction, alarm, intent.at) };
}
