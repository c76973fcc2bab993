import { LRUCache } from 'lru-cache';
import type { ProfileId } from '#contracts';
import { type EpisodeStanding, type ProfileHandle, standingOf, type UsageLog } from '#store';

/** A session's standing changes with each step, on any replica. A profile's alone changes slowly. */
export class EpisodeStandings {
  private readonly ofProfiles = new LRUCache<ProfileId, EpisodeStanding>({
    max: 10_000,
    ttl: 30_000,
  });

  constructor(private readonly usage: UsageLog) {}

  async of(profile: ProfileHandle, episodeId: string | null): Promise<EpisodeStanding> {
    if (episodeId !== null) {
      const unwritten = this.usage.unwrittenWhere((record) => record.episodeId === episodeId);
      return profile.read((view) => standingOf(view, episodeId, unwritten));
    }
    const known = this.ofProfiles.get(profile.id);
    if (known) return known;
    const standing = await profile.read((view) => standingOf(view, null, []));
    this.ofProfiles.set(profile.id, standing);
    return standing;
  }
}
