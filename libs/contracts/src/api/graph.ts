import { z } from 'zod';
import { MemoryId } from '../ids.js';
import { Name } from './fields.js';

export const GraphQuery = z.strictObject({
  entity: Name.optional().describe('Where to start. Without it, the graph of the latest memories.'),
  hops: z.coerce.number().int().min(1).max(3).default(1).describe('How far from `entity` to go.'),
  limit: z.coerce
    .number()
    .int()
    .min(1)
    .max(500)
    .default(100)
    .describe('Memories to read, at most.'),
});
export type GraphQuery = z.infer<typeof GraphQuery>;

const memoryIds = z.array(MemoryId).describe('The memories that say so.');

export const Graph = z
  .object({
    entities: z.array(
      z.object({
        id: z.string().describe('Its name in a normal form, which `entity` takes too.'),
        name: z.string(),
        kind: z.enum(['person', 'animal', 'place', 'organisation', 'thing']),
        memoryIds,
      }),
    ),
    relations: z.array(
      z.object({ subject: z.string(), relation: z.string(), object: z.string(), memoryIds }),
    ),
    truncated: z.boolean().describe('True when `limit` may have left memories unread.'),
  })
  .meta({ id: 'Graph' });
export type Graph = z.infer<typeof Graph>;
