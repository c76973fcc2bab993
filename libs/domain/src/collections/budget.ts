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

/** All the items, in order, in batches that each fit both limits or hold a single item. */
export function batchesWithin<Item>(
  items: readonly Item[],
  budget: number,
  sizeOf: (item: Item) => number,
  maxItems = Infinity,
): Item[][] {
  const batches: Item[][] = [];
  let used = 0;
  for (const item of items) {
    const size = sizeOf(item);
    const open = batches.at(-1);
    if (open && open.length < maxItems && used + size <= budget) {
      open.push(item);
      used += size;
    } else {
      batches.push([item]);
      used = size;
    }
  }
  return batches;
}
