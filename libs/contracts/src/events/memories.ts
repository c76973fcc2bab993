import { z } from 'zod';
import { ContentId, DocumentId, IngestionId, MemoryId } from '../ids.js';
import { MemoryType, Origin, SupersededReason } from '../vocabulary.js';
import { defineEvent } from './define.js';

const change = { ingestionId: IngestionId, memoryId: MemoryId };
const asserted = { ...change, assertionId: MemoryId, memoryType: MemoryType, origin: Origin };

/** Its assertion is an old one when a backfill has parted it from the memory that it repeated. */
export const MemoryCreated = defineEvent('memory.created', asserted);

export const MemoryReinforced = defineEvent('memory.reinforced', asserted);

export const MemorySuperseded = defineEvent('memory.superseded', {
  ...change,
  by: MemoryId,
  reason: SupersededReason,
});

export const VectorsStored = defineEvent('vectors.stored', {
  model: z.string(),
  documents: z.array(
    z.object({ id: DocumentId, textId: z.uuid(), vectorsId: ContentId.nullable() }),
  ),
});

/** No embedding model could be had. What was recorded by `through` waits for one no longer. */
export const VectorsDeferred = defineEvent('vectors.deferred', { through: z.number().int() });
