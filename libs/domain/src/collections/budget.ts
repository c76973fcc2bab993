/** The leading items whose sizes fit a budget, and always the first. */
export function takeWhileWithin<Item>(
  items: readonly Item[],
  budget: number,
  sizeOf: (item: Item) => number,
): Item[] {
  let used = 0;
  const over = items.findIndex((item, index) => (used += sizeOf(item)) > budget && index > 0);
  return items.slice(0, over === -1 ? undefined : over);
}

/** All the items, in order, in batches that each fit the budget or hold a single item. */
export function batchesWithin<Item>(
  items: readonly Item[],
  budget: number,
  sizeOf: (item: Item) => number,
): Item[][] {
  const batches: Item[][] = [];
  for (let rest = items; rest.length > 0;) {
    const batch = takeWhileWithin(rest, budget, sizeOf);
    batches.push(batch);
    rest = rest.slice(batch.length);
  }
  return batches;
}
