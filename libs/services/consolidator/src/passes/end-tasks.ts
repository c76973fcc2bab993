import { assertionIdsOf, expiresAtOf, lastSaidAt, type MemorySpan, tellsTaskIsDone } from '#domain';
import { actOn } from '../act.js';
import type { Effect, Review } from '../pass.js';
import { effectOf, type PairAct } from './pair-acts.js';

/** Beyond these, a task is still found as a neighbour of the words that end it. */
const LATEST_TASKS: number = 100;

/** Ends the tasks that later words say are done, whichever of the two came first to the log. */
export async function endTasks({ profile, changed, run, giveWay }: Review): Promise<Effect> {
  const open =
    changed.length === 0 ? [] : await profile.read(({ memories }) => memories.tasks(LATEST_TASKS));
  const acts: PairAct[] = [];
  for (const { memory, near } of changed) {
    const others = near.map((each) => each.memory);
    const pairs = isTask(memory)
      ? others.map((later) => ({ subject: memory, other: later }))
      : [...open, ...others.filter(isTask)].map((task) => ({ subject: task, other: memory }));
    for (const pair of pairs.filter(({ subject, other }) => tellsTaskIsDone(subject, other))) {
      acts.push({
        ...pair,
        eventOf: (task, later) => {
          const at = Math.min(lastSaidAt(later), expiresAtOf(task) ?? Infinity, Date.now());
          return {
            type: 'memory.expired',
            data: { ...actOn(task, run), otherIds: assertionIdsOf(later), reason: 'done', at },
          };
        },
      });
    }
    await giveWay();
  }
  return effectOf(acts);
}

function isTask({ assertions }: MemorySpan): boolean {
  return assertions[0].said.classification.type === 'task';
}
