import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import {
  Event,
  EVENT_SCHEMA_VERSION,
  type EventType,
  type RecordedEvent,
  type StageName,
} from '#contracts';
import { currentTrace } from '#telemetry';
import type { Sql } from './database/sql.js';
import { NoSuchProfileError, type ProfileRef } from './directory.js';

/** A later release wrote it. Whoever meets it waits for an upgrade. */
export class FutureEventError extends Error {}

/** How far a profile's log has come, and how many times its projections have been built anew. */
export const Head = z.object({
  version: z.number(),
  epoch: z.number(),
  /** Null until it has been given or withdrawn. */
  consent: z.boolean().nullable(),
});
export type Head = z.infer<typeof Head>;

export const EventRow = z.object({
  id: z.string(),
  version: z.number(),
  type: z.string(),
  schema_version: z.number(),
  recorded_at: z.date(),
  data: z.unknown(),
});

const KNOWN_TYPES: ReadonlySet<string> = new Set(
  Event.options.map(({ shape }) => shape.type.value),
);

/** A profile's events, for the length of one transaction. */
export class Stream {
  constructor(
    private readonly sql: Sql,
    private readonly profile: ProfileRef,
  ) {}

  async head(): Promise<Head> {
    return this.headFrom('profiles');
  }

  /** Makes every other writer of this profile, in any process, wait for the transaction's end. */
  async lock(): Promise<Head> {
    return this.headFrom('profiles for update');
  }

  async after(version: number, limit: number): Promise<RecordedEvent[]> {
    return this.eventsWhere('version > $1 order by version limit $2', [version, limit]);
  }

  async at(versions: readonly number[]): Promise<RecordedEvent[]> {
    return this.eventsWhere('version = any($1) order by version', [versions]);
  }

  async ofType<Type extends EventType>(type: Type): Promise<RecordedEvent<Type>[]> {
    const events = await this.eventsWhere('type = $1 order by version', [type]);
    return events.filter((event): event is RecordedEvent<Type> => event.type === type);
  }

  /** Appends after `version`, with the outbox row that will tell `stages`. */
  async append(
    version: number,
    events: readonly Event[],
    recordedAt: number,
    stages: readonly StageName[],
  ): Promise<RecordedEvent[]> {
    const recorded = events.map((event, index) => ({
      ...event,
      id: randomUUID(),
      version: version + index + 1,
      recordedAt,
    }));
    await this.sql.run(
      `with appended as (
         insert into events (version, id, type, schema_version, recorded_at, data)
         select version, id, type, $2, $3, data
         from json_to_recordset($1) as event (version integer, id uuid, type text, data jsonb)
       ), advanced as (update profiles set version = $6)
       insert into outbox (namespace_id, first_version, last_version, stages, trace)
       values ($4, $5, $6, $7, $8)`,
      [
        JSON.stringify(recorded),
        EVENT_SCHEMA_VERSION,
        new Date(recordedAt),
        this.profile.namespaceId,
        version + 1,
        version + events.length,
        stages,
        currentTrace(),
      ],
    );
    return recorded;
  }

  /** Tells whoever keeps a copy of the projections to start again. */
  async advanceEpoch(): Promise<void> {
    await this.sql.run('update profiles set epoch = epoch + 1');
  }

  private async headFrom(source: string): Promise<Head> {
    const head = await this.sql.first(Head, `select version, epoch, consent from ${source}`);
    if (!head) throw new NoSuchProfileError(`Profile ${this.profile.id} has been erased.`);
    return head;
  }

  private async eventsWhere(condition: string, values: unknown[]): Promise<RecordedEvent[]> {
    const rows = await this.sql.rows(
      EventRow,
      `select id, version, type, schema_version, recorded_at, data from events where ${condition}`,
      values,
    );
    return rows.map(eventOf);
  }
}

export function eventOf(row: z.infer<typeof EventRow>): RecordedEvent {
  const { id, version, type, schema_version: schemaVersion, recorded_at: time, data } = row;
  if (schemaVersion > EVENT_SCHEMA_VERSION || !KNOWN_TYPES.has(type))
    throw new FutureEventError(`Event ${version} (${type}) is from a later release of Annals.`);
  return { id, version, recordedAt: time.getTime(), ...Event.parse({ type, data }) };
}
