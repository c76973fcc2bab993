import { LRUCache } from 'lru-cache';
import type { ControllerSettings, NamespaceId } from '#contracts';
import { Bandit } from '#domain';
import type { Database } from '#log';
import { Follower } from './follower.js';

const STALE_MS: number = 2000;
/** After such a rest, a table may be too far behind to act on. */
const IDLE_MS: number = 3 * STALE_MS;

interface Entry {
  readonly tuning: string;
  follower: Follower | null;
  askedAt: number;
  checkedAt: number;
  checking: Promise<void> | null;
}

/**
 * The tables of the namespaces that are in use. Each process folds its own from the same feedback,
 * so replicas share nothing but the log, and an idle namespace costs no work.
 */
export class Bandits {
  private readonly entries = new LRUCache<NamespaceId, Entry>({ max: 1000 });

  constructor(
    private readonly database: Database,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** At once: as it was a moment ago, or the priors while it is first read. */
  atHand(id: NamespaceId, settings: ControllerSettings): Bandit {
    return this.entryOf(id, settings).follower?.bandit ?? new Bandit(settings);
  }

  /** Waits only for a namespace that has not been in use. Null if its feedback cannot be read. */
  async current(id: NamespaceId, settings: ControllerSettings): Promise<Bandit | null> {
    const entry = this.entryOf(id, settings);
    if (!entry.follower || Date.now() - entry.checkedAt > IDLE_MS) await entry.checking;
    return entry.follower?.bandit ?? null;
  }

  async settle(): Promise<void> {
    for (const { checking } of [...this.entries.values()]) await checking;
  }

  private entryOf(id: NamespaceId, settings: ControllerSettings): Entry {
    const { tokenPrice, exploration, discount, rate, history } = settings;
    const tuning = [tokenPrice, exploration, discount, rate, history].join();
    const known = this.entries.get(id);
    const entry: Entry =
      known?.tuning === tuning
        ? known
        : { tuning, follower: null, askedAt: 0, checkedAt: 0, checking: null };
    if (entry !== known) this.entries.set(id, entry);
    if (!entry.checking && Date.now() - entry.askedAt >= STALE_MS) {
      entry.askedAt = Date.now();
      entry.checking = this.check(entry, id, settings).finally(() => (entry.checking = null));
    }
    return entry;
  }

  private async check(entry: Entry, id: NamespaceId, settings: ControllerSettings): Promise<void> {
    try {
      if (!(await entry.follower?.catchUp()))
        entry.follower = await Follower.start(this.database, id, settings);
      entry.checkedAt = Date.now();
    } catch (error) {
      this.onError(error);
    }
  }
}
