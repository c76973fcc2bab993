import { setTimeout } from 'node:timers/promises';
import { Inject, Injectable } from '@nestjs/common';
import type { ErasureId, Receipt } from '#contracts';
import { formatInstant } from '#domain';
import { type Log, type Namespace, NoSuchProfileError } from '#log';
import { LOG } from '#runtime';
import {
  eraseContent,
  type Erasure,
  Erasures,
  type Order,
  type ProfileHandle,
  Store,
} from '#store';
import { LedgerKeeper } from './ledger-keeper.js';

/** How long a reply waits for the ledger and the index, which catch up by themselves if it cannot. */
const PATIENCE_MS: number = 10_000;
const POLL_MS: number = 25;

/** Erases, and says what came of it. The store forgets at once, and so nothing erased is served. */
@Injectable()
export class Eraser {
  readonly erasures: Erasures;

  constructor(
    @Inject(LOG) log: Log,
    private readonly store: Store,
    private readonly ledger: LedgerKeeper,
  ) {
    this.erasures = new Erasures(log);
  }

  /** Null if there was nothing to erase. */
  async content(profile: ProfileHandle, order: Order): Promise<ErasureId | null> {
    try {
      return await profile.write((transaction) => eraseContent(transaction, order));
    } catch (error) {
      if (error instanceof NoSuchProfileError) return null;
      throw error;
    }
  }

  async profile(namespace: Namespace, name: string): Promise<ErasureId> {
    const profile = await this.store.find(namespace, name);
    return (
      (profile && (await this.erasures.eraseProfile(profile.id))) ??
      this.erasures.recordNothing(namespace.id, 'profile', namespace.key.hash('profile', name))
    );
  }

  async namespace({ id }: Namespace, name: string): Promise<ErasureId> {
    // So that analysts hear of its profiles' erasure under the name that they know it by.
    return this.erasures.eraseNamespace(id, name, () =>
      this.ledger.catchUp().catch(() => undefined),
    );
  }

  async settledReceiptOf(id: ErasureId): Promise<Receipt> {
    this.store.commits.emit('erasure');
    const deadline = Date.now() + PATIENCE_MS;
    for (let pauseMs = POLL_MS; ; pauseMs *= 1.3) {
      const erasure = await this.erasures.find(id);
      if (!erasure) throw new Error(`Erasure ${id} was not recorded.`);
      if ((erasure.inLedger && erasure.outOfIndex) || Date.now() >= deadline)
        return this.receiptOf(erasure);
      await setTimeout(pauseMs);
    }
  }

  async receiptOf(erasure: Erasure): Promise<Receipt> {
    const { id, scope, profileId, erasedAt, counts, inLedger, outOfIndex } = erasure;
    const events = await this.erasures.eventsOf(erasure);
    return {
      id,
      scope,
      profileId,
      erasedAt: formatInstant(erasedAt.getTime()),
      erased: counts,
      lost: events.flatMap(({ memoryIds }) => memoryIds),
      kept: events.flatMap(({ kept }) => kept),
      pending: [
        ...(outOfIndex ? [] : (['index'] as const)),
        ...(inLedger ? [] : (['ledger'] as const)),
      ],
    };
  }
}
