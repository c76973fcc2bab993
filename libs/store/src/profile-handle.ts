import type { NamespaceId, ProfileId, RecordedEvent } from '#contracts';
import { type Database, type ProfileRef, Stream } from '#log';
import { ProfileTransaction, ProfileView } from './profile-view.js';
import { replay } from './projections/project.js';
import { Tags } from './tags.js';

/** The only way to a profile's data. */
export class ProfileHandle {
  readonly id: ProfileId;
  readonly namespaceId: NamespaceId;

  constructor(
    private readonly database: Database,
    private readonly profile: ProfileRef,
    private readonly onCommit: (events: readonly RecordedEvent[]) => void,
  ) {
    this.id = profile.id;
    this.namespaceId = profile.namespaceId;
  }

  tags(): Tags {
    return new Tags(this.profile.key);
  }

  /** For long work to await between its pieces, so that requests are not kept waiting. */
  async giveWay(signal: AbortSignal): Promise<void> {
    await this.database.foreground.giveWay();
    signal.throwIfAborted();
  }

  /** The same, for work that nobody is waiting on. */
  async awaitLull(signal: AbortSignal): Promise<void> {
    await this.database.foreground.awaitLull(signal);
    signal.throwIfAborted();
  }

  /** Everything that `work` reads is of one moment. */
  async read<Result>(work: (view: ProfileView) => Promise<Result>): Promise<Result> {
    return this.database.confined(this.id, 'read', (sql) =>
      work(new ProfileView(sql, this.profile)),
    );
  }

  /** Writers of a profile take turns, so `work` decides on fresh state. It must call no model. */
  async write<Result>(work: (transaction: ProfileTransaction) => Promise<Result>): Promise<Result> {
    const { result, appended } = await this.database.confined(this.id, 'write', async (sql) => {
      const head = await new Stream(sql, this.profile).lock();
      const transaction = new ProfileTransaction(sql, this.profile, head);
      return { result: await work(transaction), appended: transaction.appended };
    });
    if (appended.length > 0) this.onCommit(appended);
    return result;
  }

  /** In one transaction: readers see the old tables until it ends, and a failure leaves them. */
  async rebuild(): Promise<number> {
    return this.write((transaction) => replay(transaction, transaction.stream));
  }
}
