import { type LifecycleSettings, type Preview, PreviewCounts } from '#contracts';
import { DAY_MS, gistOf } from '#domain';
import {
  type Due,
  olderThan,
  type ProfileHandle,
  type ProfileView,
  rankUnranked,
  type Times,
  unrankedIn,
  Upkeep,
} from '#store';

const SAMPLE: number = 20;

export interface Proposal extends Times {
  readonly lifecycle: LifecycleSettings;
  readonly retentionDays: number | null;
}

export const NOTHING: PreviewCounts = {
  profiles: 0,
  activeBefore: 0,
  activeAfter: 0,
  expired: 0,
  weak: 0,
  overBudget: 0,
  erasedMessages: 0,
  erasedMemories: 0,
};

/** What settings would do to a profile as it stands. It appends nothing. */
export async function previewOf(
  profile: ProfileHandle,
  proposal: Proposal,
): Promise<{ counts: PreviewCounts; due: Due }> {
  while ((await profile.read(unrankedIn)).length > 0) await profile.write(rankUnranked);
  const { lifecycle, retentionDays, now } = proposal;
  return profile.read(async (view) => {
    const upkeep = new Upkeep(view, lifecycle);
    const [activeBefore, due] = [await upkeep.count(), await upkeep.due(proposal, null)];
    const [expired, weak, overBudget] = [
      due.expired.length,
      due.weak.length,
      due.overBudget.length,
    ];
    const erased =
      retentionDays === null ? {} : await olderThan(view, now - retentionDays * DAY_MS);
    const activeAfter = activeBefore - expired - weak - overBudget;
    return {
      due,
      counts: {
        ...NOTHING,
        profiles: 1,
        activeBefore,
        activeAfter,
        expired,
        weak,
        overBudget,
        ...erased,
      },
    };
  });
}

export async function sampleOf({ memories }: ProfileView, due: Due): Promise<Preview['sample']> {
  const sample: Preview['sample'] = [];
  for (const fate of ['expired', 'weak', 'overBudget'] as const) {
    const ids = due[fate].slice(0, SAMPLE);
    const spans = (await memories.load(ids)).sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
    sample.push(
      ...spans.map((span) => ({
        memoryId: span.id,
        fate,
        content: gistOf(span).wording.said.content,
      })),
    );
  }
  return sample;
}

export function sumOf(a: PreviewCounts, b: PreviewCounts): PreviewCounts {
  const sum = { ...a };
  for (const count of PreviewCounts.keyof().options) sum[count] += b[count];
  return sum;
}
