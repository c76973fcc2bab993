import { z } from 'zod';
import { Ingestion } from '#contracts';

/** What was sent together. It is kept in the browser's history, so it holds only ids and numbers. */
export const Upload = z.object({
  begun: z.array(Ingestion),
  /** Messages that were sent twice on purpose, to show the server where a request begins. */
  resent: z.number(),
  /** What had nothing to read and was not sent, less what the server counts again in those resent. */
  unsent: z.number(),
});
export type Upload = z.infer<typeof Upload>;
