import { randomUUID } from 'node:crypto';
import { ActId, type MemoryId } from '#contracts';
import { assertionIdsOf, describeMemory, type MemorySpan, subjectOf } from '#domain';
import { Refusal } from '#http';
import type { ProfileTransaction } from '#store';

/** Doing it twice changes nothing. */
export async function forget(transaction: ProfileTransaction, id: MemoryId): Promise<void> {
  const span = await survivorOf(transaction, id);
  if (span.quarantine)
    throw new Refusal(
      409,
      'This memory is quarantined, and so in no recall. Erase it to be rid of it.',
    );
  if (isMarkedForgotten(span)) return;
  await transaction.append([
    { type: 'memory.forgotten', data: await withEarlierWordings(transaction, span) },
  ]);
}

/** From among the forgotten, or from the archive. */
export async function restore(transaction: ProfileTransaction, id: MemoryId): Promise<void> {
  const span = await survivorOf(transaction, id);
  const { status } = describeMemory(span, transaction.now);
  if (isMarkedForgotten(span) || status === 'archived') {
    await transaction.append([
      { type: 'memory.restored', data: await withEarlierWordings(transaction, span) },
    ]);
    return;
  }
  if (status === 'active') return;
  const isUnfounded = status === 'forgotten' || span.standing?.shelf === 'unfounded';
  throw new Refusal(
    409,
    isUnfounded
      ? 'This memory rests on one that is forgotten or superseded. See its derivedFrom.'
      : CURES[status],
  );
}

const CURES = {
  quarantined: 'This memory is quarantined. Approve it instead.',
  superseded: 'This memory has been superseded. Say it again to make it current.',
  expired:
    'This memory has expired. Give it a later expiresAt with PATCH, or undo the act that ended it.',
} as const;

export async function complete(transaction: ProfileTransaction, id: MemoryId): Promise<void> {
  const span = await survivorOf(transaction, id);
  const { type, status } = describeMemory(span, transaction.now);
  if (type !== 'task')
    throw new Refusal(409, `Only a task can be completed, and the type of this memory is ${type}.`);
  if (status === 'expired') return;
  if (status !== 'active' && status !== 'archived')
    throw new Refusal(409, `This task is ${status}, and so not open.`);
  const act = { actId: ActId.parse(randomUUID()), consolidationId: null, otherIds: [] };
  await transaction.append([
    {
      type: 'memory.expired',
      data: { ...act, ...subjectOf(span), reason: 'completed', at: transaction.now },
    },
  ]);
}

/** Whoever names a duplicate means the memory that it was merged into. */
async function survivorOf({ memories }: ProfileTransaction, id: MemoryId): Promise<MemorySpan> {
  const named = await memories.find(id);
  const span =
    named?.reason === 'merged' && named.supersededBy
      ? await memories.find(named.supersededBy)
      : named;
  if (!span) throw Refusal.notFound('memory');
  return span;
}

function isMarkedForgotten({ assertions }: MemorySpan): boolean {
  return (
    assertions.every(({ marks }) => marks?.forgotten) ||
    assertions.some(({ said, marks }) => said.derivation && marks?.forgotten)
  );
}

/** An edit leaves the words that it was made from in their messages, so they share its fate. */
async function withEarlierWordings(
  { memories }: ProfileTransaction,
  span: MemorySpan,
): Promise<ReturnType<typeof subjectOf>> {
  const versions = await memories.history(span.id);
  const wordings = [span];
  for (const { id } of wordings)
    wordings.push(
      ...versions.filter(({ supersededBy, reason }) => supersededBy === id && reason === 'edited'),
    );
  return { memoryId: span.id, assertionIds: wordings.flatMap(assertionIdsOf) };
}
