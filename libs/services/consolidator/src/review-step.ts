import type { IngestionId } from '#contracts';
import { addUsage } from '#models';
import { type ProfileTransaction, type Run, servedSinceLastRun, windowOf } from '#store';
import { reviewNeighbours } from './neighbours.js';
import type { Effect, Setting } from './pass.js';
import { PASSES } from './passes/index.js';

const A_STEP = { memories: 100, outcomes: 10 } as const;

/** Plans the next stretch of the log after the version `after`. Its acts commit with the checkpoint. */
export async function reviewStep(
  setting: Setting,
  after: number,
  until: number,
): Promise<(transaction: ProfileTransaction) => Promise<void>> {
  const { profile, run } = setting;
  const { through, memoryIds, outcomes } = await profile.read((view) =>
    windowOf(view, after, until, A_STEP),
  );
  const { changed, usage: reviewing } = await reviewNeighbours(memoryIds, setting);
  const review = { ...setting, outcomes, changed };
  const effects: Effect[] = [];
  for (const pass of PASSES) effects.push(await pass(review));

  return async (transaction) => {
    const ingestionIds: IngestionId[] = [];
    for (const effect of effects) ingestionIds.push(...(await effect.commit(transaction)));
    const servedThrough = run.until === null ? await recordServed(transaction, run) : null;
    const usage = addUsage(reviewing, ...effects.map((effect) => effect.usage));
    const data = {
      consolidationId: run.id,
      through,
      until,
      reviewed: memoryIds.length,
      ingestionIds,
      usage,
      servedThrough,
    };
    await transaction.append([{ type: 'consolidation.advanced', data }]);
  };
}

async function recordServed(
  transaction: ProfileTransaction,
  { referenceAt }: Run,
): Promise<number> {
  const { assertionIds, through } = await servedSinceLastRun(transaction);
  if (assertionIds.length > 0)
    await transaction.append([
      {
        type: 'memories.served',
        data: { assertionIds, at: Math.min(through, referenceAt ?? through) },
      },
    ]);
  return through;
}
