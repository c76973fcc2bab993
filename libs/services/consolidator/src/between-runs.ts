import { randomUUID } from 'node:crypto';
import type { Step } from '#bus';
import { ConsolidationId, type LifecycleSettings } from '#contracts';
import { nextRunOf } from '#domain';
import type { Head } from '#log';
import { moveAlarm, outlookOf, type ProfileHandle, Upkeep } from '#store';

/** Begins a run if one is due, and else sees to the profile's alarm. */
export async function betweenRuns(
  profile: ProfileHandle,
  { version: seen }: Head,
  reviewed: number,
  settings: LifecycleSettings,
): Promise<Step> {
  const now = Date.now();
  const { news, alarm, dueAt } = await profile.read(async (view) => {
    // Where no run begins by itself, news piles up without end and decides nothing.
    const outlook = await outlookOf(view, settings.automatic ? reviewed : seen);
    const isQuiet = settings.automatic && outlook.news.memories === 0;
    return { ...outlook, dueAt: isQuiet ? await new Upkeep(view, settings).nextDueAt(now) : null };
  });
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
