import { z } from 'zod';
import { MemoryId } from '../ids.js';

/** What one memory of a link has gained from the other. */
const End = z.object({ memoryId: MemoryId, keywords: z.array(z.string()), context: z.string() });

export const LinkContent = z.object({
  /** What the two share. */
  via: z.string(),
  /** That of the event's own memory, then the other's. */
  ends: z.tuple([End, End]),
});
export type LinkContent = z.infer<typeof LinkContent>;
