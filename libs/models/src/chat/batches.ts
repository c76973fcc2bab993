import { batchesWithin } from '#domain';

/** The items in order, in runs within both limits. An item too large for any run goes alone. */
export function inBatches<Item>(
  items: readonly Item[],
  limits: { readonly items: number; readonly characters: number },
  sizeOf: (item: Item) => number,
): Item[][] {
  return batchesWithin(items, limits.characters, sizeOf, limits.items);
}

export function halves<Item>(items: readonly Item[]): [Item[], Item[]] {
  const middle = Math.ceil(items.length / 2);
  return [items.slice(0, middle), items.slice(middle)];
}
