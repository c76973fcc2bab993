import type { MemoryId, Usage } from '#contracts';
import {
  gistOf,
  groupBy,
  isInPlay,
  likenessOf,
  type MemorySpan,
  type NeighbourReview,
  reviewByRules,
  truncate,
  type Worded,
} from '#domain';
import { addUsage, NO_USAGE } from '#models';
import type { ProfileView } from '#store';
import { type Neighbourhood, reviewWithModel } from './model/index.js';
import type { Changed, Setting } from './pass.js';

const NEIGHBOURS: number = 16;
const COMPARED_LENGTH: number = 1000;
/** Their parsing holds the event loop in one piece. */
const TO_A_MODEL_AT_ONCE: number = 16;

const REPLACED = { each: 4, back: 3 } as const;
const NO_FINDINGS: NeighbourReview = { merges: [], contradictions: [], links: [], evolutions: [] };

type Held = Worded & { readonly memory: MemorySpan };

/** Those of the memories that are in play, each with what is near it and what it is to them. */
export async function reviewNeighbours(
  ids: readonly MemoryId[],
  setting: Setting,
): Promise<{ changed: Changed[]; usage: Usage }> {
  const { profile, settings, model, signal, giveWay } = setting;
  if (ids.length === 0) return { changed: [], usage: NO_USAGE };
  const replacedBy = await profile.read((view) => predecessorsOf(view, ids));
  const all = (await neighbourhoodsOf(ids, setting)).map((each) => ({
    ...each,
    replaced: replacedBy(each.memory.id),
  }));
  if (!settings.merge && !settings.link)
    return { changed: all.map((each) => ({ ...each, findings: NO_FINDINGS })), usage: NO_USAGE };

  const changed: Changed[] = [];
  let usage = NO_USAGE;
  while (changed.length < all.length) {
    const some = all.slice(changed.length, changed.length + (model ? TO_A_MODEL_AT_ONCE : 1));
    const heard = model && (await reviewWithModel(model, some.map(asked), signal));
    changed.push(
      ...some.map((each, at) => ({
        ...each,
        findings: heard?.reviews[at] ?? reviewByRules(each.memory, asked(each).near),
      })),
    );
    usage = addUsage(usage, heard?.usage ?? NO_USAGE);
    await giveWay();
  }
  return { changed, usage };
}

/** What a memory replaced tells the rules which other memories of that value must go too. */
function asked({ memory, near, replaced }: Omit<Changed, 'findings'>): Neighbourhood {
  return { memory, near: [...near, ...replaced.map((old) => ({ memory: old, similarity: 0 }))] };
}

async function predecessorsOf(
  { memories }: ProfileView,
  ids: readonly MemoryId[],
): Promise<(id: MemoryId) => MemorySpan[]> {
  const bySuccessor = new Map<MemoryId | null, MemorySpan[]>();
  for (let back = 0, wanted = ids; back < REPLACED.back; back++) {
    const spans = await memories.supersededBy(wanted, REPLACED.each);
    for (const [id, own] of groupBy(spans, ({ supersededBy }) => supersededBy))
      bySuccessor.set(id, own);
    wanted = spans.map(({ id }) => id).filter((id) => !bySuccessor.has(id));
  }
  const before = (id: MemoryId, back: number): MemorySpan[] =>
    back === 0
      ? []
      : (bySuccessor.get(id) ?? []).flatMap((span) => [span, ...before(span.id, back - 1)]);
  return (id) => before(id, REPLACED.back);
}

/** With the vectors that the store has, so nothing is embedded. */
async function neighbourhoodsOf(
  ids: readonly MemoryId[],
  { profile, index, embeddingModel, giveWay }: Setting,
): Promise<Neighbourhood[]> {
  const own = await profile.read((view) => load(view, ids, embeddingModel));
  const similar = new Map<Held, MemoryId[]>();
  for (const held of ids.flatMap((id) => own.get(id) ?? [])) {
    const found = await index.similarMemories(held.text, held.vector ?? null, NEIGHBOURS + 1);
    similar.set(
      held,
      found.filter((id) => id !== held.memory.id),
    );
    await giveWay();
  }
  const otherIds = [...new Set([...similar.values()].flat())].filter((id) => !own.has(id));
  const others = await profile.read((view) => load(view, otherIds, embeddingModel));
  return [...similar].map(([held, found]) => ({
    memory: held.memory,
    near: found
      .flatMap((id) => own.get(id) ?? others.get(id) ?? [])
      .map((other) => ({ memory: other.memory, similarity: likenessOf(held, other) })),
  }));
}

async function load(
  { memories, documents }: ProfileView,
  ids: readonly MemoryId[],
  model: string,
): Promise<Map<MemoryId, Held>> {
  const spans = (await memories.load(ids)).filter(isInPlay);
  const vectors = await documents.vectorsOf(ids, model);
  return new Map(
    spans.map((memory) => {
      const text = truncate(gistOf(memory).wording.said.content, COMPARED_LENGTH);
      return [memory.id, { memory, text, vector: vectors.get(memory.id) }];
    }),
  );
}
