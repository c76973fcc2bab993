import type { AssertionContent, MemoryId } from '#contracts';
import { gistOf, holds, textsToEmbedForMemory } from '#domain';
import type { Embedder } from '#models';
import { type ProfileIndex, SearchError } from '#search';
import type { ProfileHandle } from '#store';
import type { Survivor } from './survivors.js';

const SIMILAR_EACH: number = 5;
const RECENT: number = 20;

export type Neighbour = Pick<AssertionContent, 'content' | 'classification' | 'classifiedBy'>;

/**
 * The current memories that a model is shown, so that a topic keeps one key: those like each
 * statement, then the latest, which an index may not have reached yet.
 */
export async function neighboursOf(
  survivors: readonly Survivor[],
  { profile, index, embedder }: { profile: ProfileHandle; index: ProfileIndex; embedder: Embedder },
): Promise<Neighbour[]> {
  const similar = new Set<MemoryId>();
  for (const {
    candidate: { content },
  } of survivors) {
    const texts = textsToEmbedForMemory({ content, type: 'fact', questions: [] });
    // Without a vector the search goes by words alone, which is no reason to hold a fact back.
    const [vector = null] =
      embedder.state.status === 'ready' ? await embedder.embed(texts).catch(() => []) : [];
    try {
      const ids = await index.similarMemories(texts.join(), vector, SIMILAR_EACH);
      for (const id of ids) similar.add(id);
    } catch (error) {
      // Nor is a search server that is down: the latest memories are then all that is shown.
      if (error instanceof SearchError) break;
      throw error;
    }
  }
  const now = Date.now();
  const spans = await profile.read(({ memories }) =>
    memories.withLatest([...similar], RECENT, now),
  );
  return spans
    .filter((span) => holds(span, null, now))
    .map((span) => gistOf(span).wording.said)
    .filter(({ origin }) => origin !== 'derived');
}
