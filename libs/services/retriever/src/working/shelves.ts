import type { Filter, Memory, MemoryType, NamespaceSettings } from '#contracts';
import { describeMemory, type Item, memoryItem } from '#domain';
import type { NamedProfile } from '#http';
import { readIfConsenting } from '#working';

const A_TYPE: number = 50;

export interface Shelved extends Item {
  readonly memory: Memory;
}

/** The memories that count whatever is asked, of several profiles, in an order that no query changes. */
export async function shelvesOf(
  profiles: readonly NamedProfile[],
  settings: NamespaceSettings,
  types: readonly MemoryType[],
  filter: Filter = {},
): Promise<(type: MemoryType) => Shelved[]> {
  const now = Date.now();
  const read = async (named: NamedProfile, at: number): Promise<Shelved[]> => {
    const spans = await readIfConsenting(named.profile, settings, async ({ memories }) => {
      const found = [];
      for (const type of types) found.push(...(await memories.leading(type, filter, A_TYPE)));
      return found;
    });
    return (spans ?? [])
      .map((span) => describeMemory(span, now))
      .filter((memory) => isStanding(memory) && isWithin(memory, filter))
      .map((memory) => ({ ...memoryItem(memory, at > 0 ? named.name : undefined), memory }));
  };
  const all = (await Promise.all(profiles.map(read))).flat();
  return (type) => all.filter(({ memory }) => memory.type === type).sort(byNeed);
}

/** A learned procedure is for one kind of goal, and recall brings it when that comes up. */
function isStanding({ type, origin }: Memory): boolean {
  return type !== 'instruction' || origin !== 'derived';
}

function isWithin({ saidAt }: Memory, { from, to }: Filter): boolean {
  const said = Date.parse(saidAt);
  return !(from && said < Date.parse(from)) && !(to && said > Date.parse(to));
}

function byNeed({ memory: a }: Shelved, { memory: b }: Shelved): number {
  if (a.type !== 'event') return Number(b.pinned) - Number(a.pinned) || b.importance - a.importance;
  return Date.parse(b.occurredAt ?? b.saidAt) - Date.parse(a.occurredAt ?? a.saidAt);
}
