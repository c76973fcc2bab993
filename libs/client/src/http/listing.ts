export interface Page<Item> {
  readonly items: Item[];
  readonly nextCursor: string | null;
}

/** All the items of a listing, fetched a page at a time as they are read. `limit` is a page's size. */
export class Listing<Item> implements AsyncIterable<Item> {
  constructor(private readonly fetchPage: (cursor?: string) => Promise<Page<Item>>) {}

  async *[Symbol.asyncIterator](): AsyncGenerator<Item, void> {
    let cursor: string | undefined;
    do {
      const { items, nextCursor } = await this.fetchPage(cursor);
      yield* items;
      cursor = nextCursor ?? undefined;
    } while (cursor !== undefined);
  }

  /** The first page alone, or the one at the `cursor` that the listing was given. */
  page(): Promise<Page<Item>> {
    return this.fetchPage();
  }

  async all(): Promise<Item[]> {
    const items: Item[] = [];
    for await (const item of this) items.push(item);
    return items;
  }
}
