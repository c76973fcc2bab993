/** The characters of a text from `from` up to, and not including, `to`. */
export interface Stretch {
  readonly from: number;
  readonly to: number;
}

export function overlaps(a: Stretch, b: Stretch): boolean {
  return a.from < b.to && b.from < a.to;
}

/** In order, with those that overlap made one. That one is otherwise as the first of them. */
export function joinStretches<Item extends Stretch>(items: readonly Item[]): Item[] {
  const joined: Item[] = [];
  for (const item of items.toSorted((a, b) => a.from - b.from || b.to - a.to)) {
    const last = joined.at(-1);
    if (last && overlaps(last, item))
      joined[joined.length - 1] = { ...last, to: Math.max(last.to, item.to) };
    else joined.push(item);
  }
  return joined;
}

export function replaceStretches<Item extends Stretch>(
  text: string,
  items: readonly Item[],
  replacementOf: (item: Item) => string,
): string {
  let result = '';
  let done = 0;
  for (const item of joinStretches(items)) {
    result += text.slice(done, item.from) + replacementOf(item);
    done = item.to;
  }
  return result + text.slice(done);
}
