/** The items in order, in runs within both limits. An item too large for any run goes alone. */
export function inBatches<Item>(
  items: readonly Item[],
  limits: { readonly items: number; readonly characters: number },
  sizeOf: (item: Item) => number,
): Item[][] {
  const batches: Item[][] = [];
  let characters = 0;
  for (const item of items) {
    const size = sizeOf(item);
    const open = batches.at(-1);
    if (open && open.length < limits.items && characters + size <= limits.characters) {
      open.push(item);
      characters += size;
    } else {
      batches.push([item]);
      characters = size;
    }
  }
  return batches;
}

export function halves<Item>(items: readonly Item[]): [Item[], Item[]] {
  const middle = Math.ceil(items.length / 2);
  return [items.slice(0, middle), items.slice(middle)];
}
