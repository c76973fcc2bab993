import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { ControllerSettings, Decision, ProfileId, Situation } from '#contracts';
import { type Bandit, sideDecision, upkeepOptions } from '#domain';
import { LOGGER } from '#runtime';
import { type ProfileHandle, Store } from '#store';
import type { Logger } from '#telemetry';

/** So that a run of poor recalls asks once, and what comes of it has time to show. */
const REST_MS: number = 600_000;

interface Occasion {
  readonly bandit: Bandit;
  readonly situation: Situation;
  readonly settings: ControllerSettings;
  readonly acted: boolean;
}

/** Whether to ask for a profile's consolidation, once its recalls have been of little use. */
@Injectable()
export class Upkeep {
  private readonly rested = new LRUCache<ProfileId, boolean>({ max: 10_000, ttl: REST_MS });

  constructor(
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly store: Store,
  ) {}

  decide(profile: ProfileHandle, { bandit, situation, settings, acted }: Occasion): Decision[] {
    const options = upkeepOptions(situation, settings);
    // A canary's other sessions must not use up its turn.
    const hasActed = this.rested.get(profile.id);
    if (options.length === 0 || hasActed === true || hasActed === acted) return [];
    this.rested.set(profile.id, acted);
    const choice = bandit.choose('upkeep', situation, options, acted);
    if (acted && choice !== 'usual') {
      this.logger.debug({ store: typeof this.store }, 'ASK');
    }
    return [sideDecision('upkeep', situation, choice, acted)];
  }
}
