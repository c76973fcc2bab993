import type { Usage } from '#contracts';
import {
  contradictionOf,
  LINK_NEIGHBOURS,
  type MemorySpan,
  MERGE_SIMILARITY,
  mergeOf,
  type Near,
  type NeighbourReview,
  othersNear,
  proposedEvolution,
  proposedLink,
  reviewByRules,
} from '#domain';
import { addUsage, type ChatModel, dataBlock, inBatches, together } from '#models';
import { askOrPass, presentMemory } from './ask-or-pass.js';
import { type PairFinding, reviewPrompt } from './review.prompt.js';

export interface Neighbourhood {
  readonly memory: MemorySpan;
  readonly near: readonly Near[];
}

interface Case {
  readonly memory: MemorySpan;
  readonly byRules: NeighbourReview;
  /** The neighbours that the model is asked about. */
  readonly open: readonly Near[];
}

const BATCH = { items: 4, characters: 10_000 } as const;

/** One review a neighbourhood: what the rules find, and what a model finds that code bears out. */
export async function reviewWithModel(
  model: ChatModel,
  neighbourhoods: readonly Neighbourhood[],
  signal?: AbortSignal,
): Promise<{ reviews: NeighbourReview[]; usage: Usage }> {
  const cases = neighbourhoods.map(caseOf);
  const asked = cases.filter(({ open }) => open.length > 0);
  const batches = inBatches(asked, BATCH, (each) => JSON.stringify(rowOf(each, 0)).length);
  const prompt = reviewPrompt(BATCH.items * LINK_NEIGHBOURS);
  const heard = await together(batches, signal, async (batch, shared) => {
    const data = dataBlock('memories', batch.map(rowOf));
    const { reply, usage } = await askOrPass(model, prompt, data, shared);
    const findings = batch.map((each, i): [Case, PairFinding[]] => [
      each,
      reply?.findings.filter(({ memory }) => memory === i + 1) ?? [],
    ]);
    return { findings, usage };
  });
  const findings = new Map(heard.flatMap((each) => each.findings));
  return {
    reviews: cases.map((each) => corroborate(each, findings.get(each) ?? [])),
    usage: addUsage(...heard.map(({ usage }) => usage)),
  };
}

function caseOf({ memory, near }: Neighbourhood): Case {
  const byRules = reviewByRules(memory, near);
  const decided = new Set([
    ...byRules.merges.flatMap(({ kept, merged }) => [kept, merged]),
    ...byRules.contradictions.flatMap(({ outcome, older, newer }) =>
      outcome === 'settle' ? [older, newer] : [],
    ),
  ]);
  const isGone = memory.quarantine || byRules.merges.some(({ merged }) => merged === memory.id);
  const open = othersNear(memory, isGone || memory.validTo !== null ? [] : near)
    .filter((each) => !decided.has(each.memory.id))
    .slice(0, LINK_NEIGHBOURS);
  return { memory, byRules, open };
}

function rowOf({ memory, open }: Case, index: number): object {
  const neighbours = open.map((each, i) => ({ neighbour: i + 1, ...presentMemory(each.memory) }));
  return { memory: index + 1, ...presentMemory(memory), neighbours };
}

function corroborate(
  { memory, byRules, open }: Case,
  findings: readonly PairFinding[],
): NeighbourReview {
  return open.reduce((review, near, i) => {
    const [finding, ...more] = findings.filter(({ neighbour }) => neighbour === i + 1);
    const isOfOneMind = more.every(({ relation }) => relation === finding?.relation);
    const isMerged = review.merges.some(({ merged }) => merged === memory.id);
    return finding && isOfOneMind && !isMerged
      ? withFinding(review, memory, near, finding)
      : review;
  }, byRules);
}

function withFinding(
  review: NeighbourReview,
  memory: MemorySpan,
  near: Near,
  finding: PairFinding,
): NeighbourReview {
  const { id } = near.memory;
  const isOther = ({ memoryId }: { memoryId: string }): boolean => memoryId !== id;
  const otherRivals = review.contradictions.filter(
    ({ older, newer }) => older !== id && newer !== id,
  );
  const isFlagged = otherRivals.length < review.contradictions.length;
  const unlinked = {
    ...review,
    links: review.links.filter(isOther),
    evolutions: review.evolutions.filter(isOther),
  };
  if (finding.relation === 'contradicts') {
    const found = contradictionOf(memory, near.memory);
    return found ? { ...unlinked, contradictions: [...otherRivals, found] } : review;
  }
  if (finding.relation === 'unrelated' || isFlagged) return review;
  if (finding.relation === 'same' && near.similarity >= MERGE_SIMILARITY) {
    const merge = mergeOf(memory, near.memory);
    const isFree = !review.merges.some(({ kept }) => kept === merge?.merged);
    if (merge && isFree) return { ...unlinked, merges: [...review.merges, merge] };
  }
  const link =
    review.links.find((each) => !isOther(each)) ?? proposedLink(memory, near, finding.via);
  if (link === null || unlinked.links.length >= LINK_NEIGHBOURS) return review;
  const evolution = proposedEvolution(memory, near.memory, finding);
  return {
    ...review,
    links: [...unlinked.links, link],
    evolutions: evolution ? [...unlinked.evolutions, evolution] : review.evolutions,
  };
}
