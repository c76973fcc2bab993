import { WorkStage } from '#contracts';
import {
  type Cursors,
  FutureEventError,
  type Lease,
  LeaseLostError,
  NoSuchProfileError,
  type Progress,
} from '#log';
import { ModelError } from '#models';
import type { Settings } from '#settings';
import type { ProfileTransaction, Store } from '#store';
import { type Logger, messageOf, type Metrics } from '#telemetry';
import { parkOldest } from './open-work.js';
import type { Stage } from './stage.js';

const MAX_BACKOFF_SECONDS: number = 60;

/** The profile's tables were made again under a step, which must be planned afresh. */
class OvertakenError extends Error {}

export interface StageContext {
  readonly cursors: Cursors;
  readonly store: Store;
  readonly settings: Settings;
  readonly logger: Logger;
  readonly metrics: Metrics;
}

export interface Outcome {
  readonly kind: 'done' | 'failed' | 'parked' | 'postponed' | 'lost';
  /** Seconds until the profile is due again, if it will be. */
  readonly againIn: number | null;
}

/** One step of a stage on a leased profile, and what becomes of the lease however it ends. */
export async function takeStep(
  stage: Stage,
  lease: Lease,
  signal: AbortSignal,
  context: StageContext,
): Promise<Outcome> {
  const { cursors, store, settings } = context;
  try {
    const parkable = WorkStage.safeParse(stage.name).data;
    if (parkable && lease.attempts > settings.ANNALS_ATTEMPTS) {
      const reason = `Its worker died on it ${lease.attempts - 1} times in a row.`;
      return await park(parkable, lease, reason, context);
    }
    const profile = await store.open(lease.profileId);
    const { commit, ...progress } = await stage.plan(profile, {
      isRetry: lease.attempts > 1,
      signal,
    });
    if (!commit) return { kind: 'done', againIn: await cursors.pass(lease, progress) };
    return await profile.write(async (transaction): Promise<Outcome> => {
      const againIn = await advance(transaction, lease, progress, cursors);
      await commit(transaction);
      return { kind: 'done', againIn };
    });
  } catch (error) {
    return afterFailure(error, lease, signal, context);
  }
}

async function afterFailure(
  error: unknown,
  lease: Lease,
  signal: AbortSignal,
  context: StageContext,
): Promise<Outcome> {
  const { cursors, settings, logger } = context;
  const { stage, profileId, attempts } = lease;
  if (error instanceof LeaseLostError) return { kind: 'lost', againIn: null };
  if (error instanceof NoSuchProfileError) {
    await cursors.drop(lease);
    return { kind: 'lost', againIn: null };
  }
  if (signal.aborted || error instanceof OvertakenError || error instanceof FutureEventError) {
    // None is the work's fault, so the attempt is given back.
    const againIn = error instanceof FutureEventError ? MAX_BACKOFF_SECONDS : 0;
    await cursors.postpone(lease, againIn, attempts - 1);
    return { kind: 'postponed', againIn };
  }

  logger.warn({ stage, profileId, attempts, error }, 'A step failed');
  const isPermanent = error instanceof ModelError && error.permanent;
  const parkable = WorkStage.safeParse(stage).data;
  // A first attempt may have held many events, so only a later one shows which is at fault.
  if (parkable && (attempts >= settings.ANNALS_ATTEMPTS || (isPermanent && attempts > 1))) {
    return park(parkable, lease, messageOf(error), context).catch((reason: unknown) => {
      if (!(reason instanceof OvertakenError || reason instanceof NoSuchProfileError)) throw reason;
      return afterFailure(reason, lease, signal, context);
    });
  }
  const backoff = Math.min(
    settings.ANNALS_BACKOFF_SECONDS * 2 ** (attempts - 1),
    MAX_BACKOFF_SECONDS,
  );
  const againIn = isPermanent && parkable ? 0 : backoff;
  await cursors.postpone(lease, againIn, attempts);
  return { kind: 'failed', againIn };
}

async function park(
  stage: WorkStage,
  lease: Lease,
  reason: string,
  { store, cursors }: StageContext,
): Promise<Outcome> {
  const profile = await store.open(lease.profileId);
  await profile.write(async (transaction) => {
    await advance(transaction, lease, { seen: transaction.version, againIn: 0 }, cursors);
    await parkOldest(transaction, stage, reason);
  });
  return { kind: 'parked', againIn: 0 };
}

/** What was planned, or went wrong, before an erasure may hold the erased words. */
async function advance(
  transaction: ProfileTransaction,
  lease: Lease,
  progress: Progress,
  cursors: Cursors,
): Promise<number | null> {
  if (transaction.head.epoch !== lease.epoch) throw new OvertakenError();
  return cursors.advance(transaction.sql, lease, progress);
}
