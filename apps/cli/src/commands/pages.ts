import type { z } from 'zod';
import { type Page, pageOf } from '#contracts';
import type { Client } from '../client/client.js';

/** A listing's items, page after page, up to `most`. */
export async function itemsAt<Item>(
  client: Client,
  route: string,
  item: z.ZodType<Item>,
  query: Record<string, string | undefined> = {},
  most = Infinity,
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page: Page<Item> = await client.get(route, pageOf(item), { ...query, cursor });
    items.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  } while (cursor !== undefined && items.length < most);
  return items.slice(0, most);
}
