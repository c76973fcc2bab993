import {
  ConsolidationAdvanced,
  ConsolidationCompleted,
  ConsolidationRequested,
} from '../events/consolidation.js';
import { defineEvent } from '../events/define.js';
import {
  ActUndone,
  MemoryArchived,
  MemoryContradicted,
  MemoryExpired,
} from '../events/standing.js';
import { LinkKind } from '../vocabulary.js';

const { actId, consolidationId, memoryId, reason } = MemoryArchived.shape.data.shape;
const act = { actId, consolidationId, memoryId };
const otherId = memoryId.describe('An id by which the other memory can be fetched.');
const advanced = ConsolidationAdvanced.shape.data.pick({
  consolidationId: true,
  reviewed: true,
  usage: true,
});

export const LIFECYCLE_FACTS = [
  defineEvent('memory.forgotten', { memoryId }).describe('A caller dropped it from recall.'),
  defineEvent('memory.restored', { memoryId }).describe('A caller brought it back.'),
  defineEvent('memory.expired', { ...act, reason: MemoryExpired.shape.data.shape.reason }).describe(
    'Its time ran out, or the task is done.',
  ),
  defineEvent('memory.archived', { ...act, reason }).describe('It was weak, or over the budget.'),
  defineEvent('memory.merged', { ...act, otherId }).describe('It was a duplicate of another.'),
  defineEvent('memory.linked', { ...act, otherId, kind: LinkKind }).describe(
    'Two memories were found to be related.',
  ),
  defineEvent('memory.contradicted', {
    ...act,
    otherId,
    reason: MemoryContradicted.shape.data.shape.reason,
  }).describe('It gave way to another, or with no reason, both were flagged.'),
  defineEvent('act.undone', { actId, memoryId, kind: ActUndone.shape.data.shape.kind }).describe(
    'A caller undid what a consolidation did.',
  ),
  ConsolidationRequested.describe('A consolidation was asked for, or fell due.'),
  defineEvent('consolidation.advanced', advanced.shape).describe('It reviewed some memories.'),
  ConsolidationCompleted.describe('It ended.'),
] as const;
