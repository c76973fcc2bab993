import { z } from 'zod';
import {
  type Event,
  type IngestionId,
  MessageContent,
  type Metadata,
  type Profile,
  type RecordedEvent,
} from '#contracts';
import { audienceOf } from '#domain';
import { type Head, type ProfileRef, Sealed, type Sql, Stream, Vault } from '#log';
import { project } from './projections/project.js';
import { Acts } from './tables/acts.js';
import { Assertions } from './tables/assertions.js';
import { Consolidations } from './tables/consolidations.js';
import { Documents } from './tables/documents.js';
import { Erased } from './tables/erased.js';
import { Ingestions } from './tables/ingestions.js';
import { Links } from './tables/links.js';
import { Memories } from './tables/memories.js';
import { ACTIVE } from './tables/memory-conditions.js';
import { Messages } from './tables/messages.js';
import { Sessions } from './tables/sessions.js';
import type { Tables } from './tables/table.js';
import { WorkItems } from './tables/work-items.js';

const Count = z.number();

/** One profile, as one transaction sees it. */
export class ProfileView implements Tables {
  readonly id: ProfileRef['id'];
  readonly namespaceId: ProfileRef['namespaceId'];
  readonly key: ProfileRef['key'];
  readonly vault: Vault;
  readonly stream: Stream;
  readonly sessions: Sessions = new Sessions(this);
  readonly messages: Messages = new Messages(this);
  readonly assertions: Assertions = new Assertions(this);
  readonly memories: Memories = new Memories(this);
  readonly documents: Documents = new Documents(this);
  readonly ingestions: Ingestions = new Ingestions(this);
  readonly erased: Erased = new Erased(this);
  readonly work: WorkItems = new WorkItems(this);
  readonly acts: Acts = new Acts(this);
  readonly links: Links = new Links(this);
  readonly consolidations: Consolidations = new Consolidations(this);

  constructor(
    readonly sql: Sql,
    profile: ProfileRef,
  ) {
    this.id = profile.id;
    this.namespaceId = profile.namespaceId;
    this.key = profile.key;
    this.vault = new Vault(sql, profile);
    this.stream = new Stream(sql, profile);
  }

  /** What came with an ingestion. Its messages all have it, and the first follows its acceptance. */
  async metadataOf(id: IngestionId): Promise<Metadata> {
    const first = await this.sql.first(
      Sealed,
      `select vault.id, ciphertext from ingestions
       join events on events.version = first_version + 1 and data->>'ingestionId' = ingestions.id::text
       join vault on vault.id = coalesce(data#>>'{messages,0,id}', data#>>'{message,id}')::uuid
       where ingestions.id = $1`,
      [id],
    );
    return first ? this.vault.open(MessageContent, first).metadata : {};
  }

  async counts(): Promise<Profile['counts']> {
    return this.sql.one(
      z.object({ sessions: Count, messages: Count, memories: Count, active: Count, events: Count }),
      `select count(*)::integer as sessions, coalesce(sum(length - erased), 0)::integer as messages,
         (select count(*)::integer from memories) as memories,
         (select count(*)::integer from memories where ${ACTIVE}) as active, (select version from profiles) as events
       from sessions`,
    );
  }
}

/** A view that holds the profile's lock, and so may append. */
export class ProfileTransaction extends ProfileView {
  /** Taken under the lock, so that it rises with the log. */
  readonly now: number = Date.now();
  readonly appended: RecordedEvent[] = [];

  constructor(
    sql: Sql,
    profile: ProfileRef,
    /** As the lock was taken. */
    readonly head: Head,
  ) {
    super(sql, profile);
  }

  get version(): number {
    return this.head.version + this.appended.length;
  }

  /** The events, what was put in the vault, the outbox row and the projections commit together. */
  async append(events: readonly Event[]): Promise<void> {
    if (events.length === 0) return;
    await this.vault.flush();
    const audience = [...new Set(events.flatMap(audienceOf))];
    const recorded = await this.stream.append(this.version, events, this.now, audience);
    for (const event of recorded) this.appended.push(event);
    await project(this, this.stream, recorded);
  }
}
