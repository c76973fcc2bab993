import { setTimeout } from 'node:timers/promises';
import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { Imported } from '#contracts';
import { Limits, type ProfilePath, Profiles } from '#http';
import { Spool } from '#log';
import { Models, SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import { Holdings, type ProfileHandle, Store } from '#store';
import { Intake } from '../intake.js';
import { applyPolicy } from './merge/apply-policy.js';
import { mergeArchive } from './merge/merge-archive.js';
import { readExport } from './read/read-export.js';

const FIRST_POLL_MS: number = 50;
const LAST_POLL_MS: number = 2000;

/** Reads a whole file before it takes the profile's lock, so a slow or broken upload holds up nobody. */
@Injectable()
export class Importer implements OnModuleDestroy {
  private isStopping = false;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly limits: Limits,
    private readonly profiles: Profiles,
    private readonly intake: Intake,
    private readonly models: Models,
    private readonly store: Store,
  ) {}

  onModuleDestroy(): void {
    this.isStopping = true;
  }

  async import(path: ProfilePath, bytes: AsyncIterable<Uint8Array>): Promise<Imported> {
    const { settings, limits } = this;
    const door = await this.intake.doorOf(path);
    const spool = await Spool.open();
    try {
      const archive = await readExport(bytes, spool, { settings, limits, policy: door.policy });
      const events = await applyPolicy(archive, door.policy);
      const ids = [...archive.parts.keys()];
      const held = await (
        await this.profiles.find(path)
      )?.read((view) => new Holdings(view).among('messages', ids));
      const { profile, result } = await door.write(ids.length - (held?.size ?? 0), (transaction) =>
        mergeArchive(transaction, archive, events, this.modelNames()),
      );
      // The relay need not wait for its next round.
      this.store.commits.emit('commit', []);
      return { ...result, searchable: await this.untilSearchable(profile) };
    } finally {
      await spool.close();
    }
  }

  private modelNames(): string[] {
    const { extraction, verification, classification, synthesis } = this.models;
    return [extraction, verification, classification, synthesis].flatMap(
      (model) => model?.name ?? [],
    );
  }

  private async untilSearchable(profile: ProfileHandle): Promise<boolean> {
    const deadline = Date.now() + this.settings.ANNALS_WAIT_SECONDS * 1000;
    for (let pauseMs = FIRST_POLL_MS; ; pauseMs = Math.min(pauseMs * 1.25, LAST_POLL_MS)) {
      if (await profile.read((view) => new Holdings(view).isSearchable())) return true;
      if (this.isStopping || Date.now() >= deadline) return false;
      await setTimeout(pauseMs);
    }
  }
}
