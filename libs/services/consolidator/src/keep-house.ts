import type { ArchiveReason, Event, LifecycleSettings, MemoryId } from '#contracts';
import { countsOf, expiresAtOf, type MemorySpan } from '#domain';
import { type ProfileTransaction, type Run, setAlarm, Upkeep } from '#store';
import { actOn } from './act.js';

/** Of each kind. A step is one transaction, which the profile's writers must sit out. */
const ACTS_A_STEP: number = 200;

/** The end of a run. It needs no model, so it decides under the profile's lock. */
export async function keepHouse(
  transaction: ProfileTransaction,
  run: Run,
  settings: LifecycleSettings,
): Promise<void> {
  const now = run.referenceAt ?? transaction.now;

  const due = await new Upkeep(transaction, settings).due(
    { now, clock: transaction.now },
    ACTS_A_STEP,
  );
  const load = async (ids: readonly MemoryId[]): Promise<MemorySpan[]> =>
    (await transaction.memories.load(ids)).sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
  const archived =
    (reason: ArchiveReason) =>
    (span: MemorySpan): Event => ({
      type: 'memory.archived',
      data: { ...actOn(span, run), reason },
    });

  await transaction.append([
    ...(await load(due.expired)).map((span): Event => ({
      type: 'memory.expired',
      data: { ...actOn(span, run), otherIds: [], reason: 'time', at: expiresAtOf(span) ?? now },
    })),
    ...(await load(due.weak)).map(archived('weak')),
    ...(await load(due.overBudget)).map(archived('budget')),
  ]);
  if ([due.expired, due.weak, due.overBudget].every(({ length }) => length < ACTS_A_STEP))
    await close(transaction, run);
}

export async function close(transaction: ProfileTransaction, { id, reviewed }: Run): Promise<void> {
  const counts = countsOf(await transaction.acts.countBy(id), reviewed);
  await transaction.append([
    { type: 'consolidation.completed', data: { consolidationId: id, counts } },
  ]);
  // The next step sets it anew.
  await setAlarm(transaction, null);
}
