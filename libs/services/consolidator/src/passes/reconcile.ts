import type { SupersededReason } from '#contracts';
import {
  assertionIdsOf,
  endBetween,
  formerSurvivorOf,
  mayAbsorb,
  type MemorySpan,
  outdoes,
} from '#domain';
import type { ProfileView, Run } from '#store';
import { actOn } from '../act.js';
import type { Changed, Effect, Review } from '../pass.js';
import { effectOf, type PairAct } from './pair-acts.js';

/** Merges duplicates, and settles or flags the contradictions that lie across topics. */
export async function reconcile({ profile, changed, run, settings }: Review): Promise<Effect> {
  if (changed.length === 0) return effectOf([]);
  const inherited = await profile.read((view) => throughDuplicates(view, changed, run));
  if (!settings.merge) return effectOf(inherited);

  const spans = new Map(
    changed
      .flatMap(({ memory, near }) => [memory, ...near.map((each) => each.memory)])
      .map((span) => [span.id, span]),
  );
  const merges = changed
    .flatMap(({ findings }) => findings.merges)
    .flatMap(({ kept, merged }) => {
      const [subject, other] = [spans.get(merged), spans.get(kept)];
      return subject && other ? merging(subject, other, run) : [];
    });
  const contradictions = changed
    .flatMap(({ findings }) => findings.contradictions)
    .flatMap(({ older, newer, outcome, reason }) => {
      const [subject, other] = [spans.get(older), spans.get(newer)];
      return subject && other
        ? { outcome, act: contradicting(subject, other, outcome === 'settle' ? reason : null, run) }
        : [];
    });
  const having = (wanted: 'settle' | 'flag'): PairAct[] =>
    contradictions.flatMap(({ outcome, act }) => (outcome === wanted ? act : []));
  return effectOf([...merges, ...inherited, ...having('settle'), ...having('flag')]);
}

/** A new value may land in the topic of a duplicate, where the fold cannot see its survivor. */
async function throughDuplicates(
  { memories }: ProfileView,
  changed: readonly Changed[],
  run: Run,
): Promise<PairAct[]> {
  const acts: PairAct[] = [];
  const pairs = changed.flatMap(({ memory, replaced }) =>
    replaced.map((duplicate) => ({ newer: memory, duplicate })),
  );
  for (const { newer, duplicate } of pairs) {
    const id = formerSurvivorOf(duplicate);
    const named = id && (await memories.find(id));
    const survivor =
      named?.reason === 'merged' && named.supersededBy
        ? await memories.find(named.supersededBy)
        : named;

    if (survivor && survivor.id !== newer.id)
      acts.push(
        contradicting(survivor, newer, outdoes(newer, survivor) ? duplicate.reason : null, run),
      );
  }
  return acts;
}

function merging(subject: MemorySpan, other: MemorySpan, run: Run): PairAct {
  return {
    subject,
    other,
    eventOf: (merged, kept) =>
      mayAbsorb(kept, merged)
        ? { type: 'memory.merged', data: { ...actOn(merged, run), otherIds: assertionIdsOf(kept) } }
        : null,
  };
}

/** With no reason, both stand and are flagged. */
function contradicting(
  subject: MemorySpan,
  other: MemorySpan,
  why: SupersededReason | null,
  run: Run,
): PairAct {
  const reason = why === 'edited' || why === 'merged' ? 'changed' : why;
  return {
    subject,
    other,
    eventOf: (older, newer) => {
      if (reason === null && older.conflictsWith?.includes(newer.id)) return null;
      const at = endBetween(older, newer, reason ?? 'changed');
      return {
        type: 'memory.contradicted',
        data: { ...actOn(older, run), otherIds: assertionIdsOf(newer), reason, at },
      };
    },
  };
}
