import { randomUUID } from 'node:crypto';
import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import {
  type Action,
  ConsolidationId,
  type ControllerSettings,
  type Decision,
  type ProfileId,
  type Situation,
} from '#contracts';
import { type Bandit, sideDecision, upkeepOptions } from '#domain';
import { LOGGER } from '#runtime';
import { type ProfileHandle, setAlarm, Store } from '#store';
import type { Logger } from '#telemetry';

/** So that a run of poor recalls asks once, and what comes of it has time to show. */
const REST_MS: number = 600_000;
/** In case the bus loses the notice. */
const REMINDER_MS: number = 60_000;

interface Occasion {
  readonly bandit: Bandit;
  readonly situation: Situation;
  readonly settings: ControllerSettings;
  readonly acted: boolean;
}

/** Whether to ask for a profile's consolidation, once its recalls have been of little use. */
@Injectable()
export class ConsolidationAsker implements OnModuleDestroy {
  private readonly rested = new LRUCache<ProfileId, boolean>({ max: 10_000, ttl: REST_MS });
  private asking: Promise<void> = Promise.resolve();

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
      // The recall does not wait for it.
      this.asking = this.asking
        .then(() => this.ask(profile, choice))
        .catch((error: unknown) => {
          this.logger.warn({ error }, 'The controller could not ask for a consolidation');
        });
    }
    return [sideDecision('upkeep', situation, choice, acted)];
  }

  async onModuleDestroy(): Promise<void> {
    await this.asking;
  }

  /** `consolidate` only brings forward a run that would have come. `archive` starts one regardless. */
  private async ask(profile: ProfileHandle, action: Action): Promise<void> {
    if (action !== 'archive') return this.store.askForConsolidation(profile.id);
    await profile.write(async (transaction) => {
      if ((await transaction.consolidations.open(1)).length > 0) return;
      const consolidationId = ConsolidationId.parse(randomUUID());
      const data = { consolidationId, trigger: 'controller', referenceAt: null } as const;
      await transaction.append([{ type: 'consolidation.requested', data }]);
      await setAlarm(transaction, transaction.now + REMINDER_MS);
    });
  }
}
