import type { MemoryId } from '#contracts';
import { gistOf, isHidden, type MemorySpan, truncate } from '#domain';
import type { Changed, Setting } from './pass.js';

const NEIGHBOURS: number = 16;
const SEARCHED_LENGTH: number = 1000;

/** Expiry is left to the end of the run, which knows what stands for the present. */
export function isCurrent(span: MemorySpan): boolean {
  return span.validTo === null && !isHidden(span) && span.standing?.shelf !== 'expired';
}

/** With the vectors that the store has, so nothing is embedded. */
export async function withNeighbours(
  ids: readonly MemoryId[],
  { profile, index, embeddingModel, signal }: Setting,
): Promise<Changed[]> {
  if (ids.length === 0) return [];
  const own = await profile.read(async ({ memories, documents }) => ({
    spans: (await memories.load(ids))
      .filter(isCurrent)
      .sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id)),
    vectors: await documents.vectorsOf(ids, embeddingModel),
  }));
  const similar = new Map<MemoryId, MemoryId[]>();
  for (const span of own.spans) {
    const text = truncate(gistOf(span).wording.said.content, SEARCHED_LENGTH);
    const found = await index.similarMemories(
      text,
      own.vectors.get(span.id) ?? null,
      NEIGHBOURS + 1,
    );
    similar.set(
      span.id,
      found.filter((id) => id !== span.id),
    );
    await profile.giveWay(signal);
  }

  const others = [...new Set([...similar.values()].flat())].filter((id) => !ids.includes(id));
  const near = await profile.read(async ({ memories, documents }) => ({
    spans: (await memories.load(others)).filter(isCurrent),
    vectors: await documents.vectorsOf(others, embeddingModel),
  }));
  const spans = new Map([...own.spans, ...near.spans].map((span) => [span.id, span]));
  const vectors = new Map([...own.vectors, ...near.vectors]);
  return own.spans.map((span) => ({
    span,
    neighbours: (similar.get(span.id) ?? [])
      .flatMap((id) => spans.get(id) ?? [])
      .map((other) => ({
        span: other,
        similarity: cosineOf(vectors.get(span.id), vectors.get(other.id)),
      })),
  }));
}

/** Of unit vectors. */
function cosineOf(a: Float32Array | undefined, b: Float32Array | undefined): number | null {
  return a && a.length === b?.length
    ? a.reduce((sum, value, at) => sum + value * (b[at] ?? 0), 0)
    : null;
}
