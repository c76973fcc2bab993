import { z } from 'zod';
import { ActKind } from '../events/standing.js';
import { ConsolidationId, MemoryId } from '../ids.js';

/** How a consolidation came by a memory that nobody said. */
export const Derivation = z.object({
  kind: ActKind.extract(['distilled', 'reflected', 'procedure', 'attempt']),
  consolidationId: ConsolidationId,
  /** It stands only while all of these do. */
  restsOn: z.array(z.object({ memoryId: MemoryId })),
  /** Of a procedure: its session had quarantined orders, which the steps may have followed. */
  isTainted: z.boolean().optional(),
});
export type Derivation = z.infer<typeof Derivation>;
