import { randomUUID } from 'node:crypto';
import { ContentId, type Event, type LinkContent, type MemoryId } from '#contracts';
import {
  type Evolution,
  evolutionOf,
  type FoundLink,
  gistOf,
  isInPlay,
  type MemorySpan,
} from '#domain';
import { NO_USAGE } from '#models';
import type { ProfileTransaction, Run } from '#store';
import { actOn } from '../act.js';
import type { Effect, Review } from '../pass.js';

/** A memory that is linked to everything leads nowhere. */
const MAX_LINKS: number = 12;

interface Planned extends FoundLink {
  /** The memory and then its neighbour, each with what it gains. */
  readonly ends: readonly [End, End];
}

interface End {
  readonly span: MemorySpan;
  readonly gain: Evolution | null | undefined;
}

/** Links each memory to the neighbours that it is related to, and lets each learn from the other. */
export function link({ changed, run, settings }: Review): Promise<Effect> {
  const planned = (settings.link ? changed : []).flatMap(({ memory, near, findings }) =>
    findings.links.flatMap((found): Planned[] => {
      const neighbour = near.find((each) => each.memory.id === found.memoryId)?.memory;
      if (!neighbour) return [];
      const own = { span: memory, gain: evolutionOf(neighbour, memory, found) };
      const other = {
        span: neighbour,
        gain: findings.evolutions.find(({ memoryId }) => memoryId === neighbour.id),
      };
      return [{ ...found, ends: [own, other] }];
    }),
  );
  return Promise.resolve({
    usage: NO_USAGE,
    commit: (transaction) => commit(transaction, planned, run),
  });
}

async function commit(
  transaction: ProfileTransaction,
  planned: readonly Planned[],
  run: Run,
): Promise<[]> {
  const spans = (
    await transaction.memories.load(planned.flatMap(({ ends }) => ends.map(({ span }) => span.id)))
  ).filter(isInPlay);
  const counts = new Map<MemoryId, number>(spans.map(({ id }) => [id, 0]));
  const pairs = new Set<string>();
  const note = (own: MemoryId, other: MemoryId, isShown: boolean): void => {
    pairs.add(`${own} ${other}`);
    if (isShown) counts.set(own, (counts.get(own) ?? 0) + 1);
  };
  for (const { own, other, isShown } of await transaction.links.endsOf(spans))
    note(own, other, isShown);

  const events: Event[] = [];
  for (const each of planned) {
    const [
      {
        span: { id: own },
      },
      {
        span: { id: other },
      },
    ] = each.ends;
    const hasRoom = [own, other].every((id) => (counts.get(id) ?? MAX_LINKS) < MAX_LINKS);
    if (!hasRoom || pairs.has(`${own} ${other}`)) continue;
    note(own, other, true);
    note(other, own, true);
    events.push(eventOf(transaction, each, run));
  }
  await transaction.append(events);
  return [];
}

function eventOf({ vault }: ProfileTransaction, { kind, via, ends }: Planned, run: Run): Event {
  const [own, other] = [contentOf(ends[0]), contentOf(ends[1])];
  const contentId = ContentId.parse(randomUUID());
  vault.put(contentId, { via, ends: [own, other] } satisfies LinkContent, [
    own.memoryId,
    other.memoryId,
  ]);
  const ids = { assertionIds: [own.memoryId], otherIds: [other.memoryId] };
  return { type: 'memory.linked', data: { ...actOn(ends[0].span, run), ...ids, kind, contentId } };
}

function contentOf({ span, gain }: End): LinkContent['ends'][number] {
  return {
    memoryId: gistOf(span).wording.id,
    keywords: [...(gain?.keywords ?? [])],
    context: gain?.context ?? '',
  };
}
