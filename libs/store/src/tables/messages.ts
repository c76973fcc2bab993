import { z } from 'zod';
import {
  IngestionId,
  type Message,
  MessageContent,
  MessageId,
  type Page,
  PartOrigin,
  SessionId,
} from '#contracts';
import { formatMoment, groupBy, type Identifiable, type KnownMessages } from '#domain';
import { BigNumber, type Key, Sealed } from '#log';
import { MessageSet, type StoredMessage } from './message-set.js';
import type { SessionEnd } from './sessions.js';
import { type PageRequest, sealed, type Tables, toPage } from './table.js';

const MAX_PARTS: number = 64;
const MAX_SPEAKERS: number = 200;
/** Names by their hashes, for the minute that a key is held: each costs a whole message to read. */
const speakersOf = new WeakMap<Key, ReadonlyMap<string, string>>();

const Stretches = z.array(z.object({ from: z.number(), to: z.number() }));

const MessageRow = Sealed.extend({
  id: MessageId,
  session_id: SessionId,
  position: z.number(),
  origin: PartOrigin,
  said_at: BigNumber,
  offset_minutes: z.number(),
  time_assumed: z.boolean(),
  recorded_at: BigNumber,
  revised_at: BigNumber.nullable(),
  outdated_at: BigNumber.nullable(),
  withheld: Stretches,
  muted: Stretches,
});

const Match = z.object({
  key: z.string().nullable(),
  fingerprint: z.string(),
  sequence: z.number().nullable(),
  ingestion_id: IngestionId,
});

export interface Matches extends KnownMessages {
  /** The ingestions that brought the stored messages with a fingerprint. */
  ingestionsOf(fingerprint: string): IngestionId[];
}

export class Messages {
  constructor(private readonly tables: Tables) {}

  /** The messages, and up to `reach` before each in its session. */
  async load(ids: readonly MessageId[], reach = 0): Promise<MessageSet> {
    if (ids.length === 0) return new MessageSet([], reach);
    const messages = await this.select(
      reach === 0
        ? 'where id = any($1)'
        : `where id = any(array(
             select unnest(array(
               select id from messages near
               where near.session_id = wanted.session_id
                 and near.position between wanted.position - ${reach} and wanted.position))
             from messages wanted where wanted.id = any($1)))`,
      [ids],
    );
    return new MessageSet(messages, reach);
  }

  /** Those of the messages with words that a forgotten memory quotes. */
  async mutedAmong(ids: readonly MessageId[]): Promise<StoredMessage[]> {
    return ids.length === 0 ? [] : this.select("where id = any($1) and muted <> '[]'", [ids]);
  }

  /** The last `limit` of a session that had been stored by `time`, oldest first. */
  async lastOf(sessionId: SessionId, time: number, limit: number): Promise<StoredMessage[]> {
    const latest = await this.select(
      'where session_id = $1 and recorded_at <= $2 order by position desc limit $3',
      [sessionId, time, limit],
    );
    return latest.reverse();
  }

  /** The first and the last things that people and the assistant said in a session, in order. */
  async talkOf(sessionId: SessionId, first: number, last: number): Promise<StoredMessage[]> {
    const talk = `select id from messages where session_id = $1 and origin in ('human', 'assistant') order by position`;
    return this.select(
      `where id = any(array((${talk} limit $2) union (${talk} desc limit $3))) order by position`,
      [sessionId, first, last],
    );
  }

  async scratchpadOf(sessionId: SessionId): Promise<StoredMessage | null> {
    const [latest] = await this.select(
      "where session_id = $1 and origin = 'scratchpad' order by said_at desc, position desc limit 1",
      [sessionId],
    );
    return latest ?? null;
  }

  /** The last thing that a person said in a session. */
  async lastRequestOf(sessionId: SessionId): Promise<StoredMessage | null> {
    const [latest] = await this.select(
      "where session_id = $1 and origin = 'human' order by position desc limit 1",
      [sessionId],
    );
    return latest ?? null;
  }

  /** In order. A position that is empty, or has been erased, gives none. */
  async at(sessionId: SessionId, positions: readonly number[]): Promise<StoredMessage[]> {
    return this.select('where session_id = $1 and position = any($2) order by position', [
      sessionId,
      positions,
    ]);
  }

  /** The parts of the messages with these words. A fingerprint is of one session. */
  async withFingerprints(fingerprints: readonly string[]): Promise<StoredMessage[]> {
    // Only a message's first part is in the sequence, and in the index of fingerprints.
    return this.select(
      `where id = any(array(
         select unnest(array(
           select id from messages part
           where part.session_id = first.session_id and part.fingerprint = first.fingerprint
             and part.position between first.position and first.position + ${MAX_PARTS}))
         from messages first where fingerprint = any($1) and sequence is not null))
       order by position`,
      [fingerprints],
    );
  }

  /** What tools said in a session before a position, the latest first. */
  async resultsBefore(sessionId: SessionId, end: number, limit: number): Promise<StoredMessage[]> {
    return this.select(
      "where session_id = $1 and origin = 'tool' and position < $2 order by position desc limit $3",
      [sessionId, end, limit],
    );
  }

  /** What the session holds of the incoming messages, and nothing more of it. */
  async matching(session: SessionEnd, incoming: readonly Identifiable[]): Promise<Matches> {
    const keys = incoming.flatMap(({ key }) => key ?? []);
    const needsSequence = keys.length < incoming.length;
    const columns = 'key, fingerprint, sequence, ingestion_id';
    const rows = await this.tables.sql.rows(
      Match,
      `select ${columns} from messages where key = any($1)
       union select ${columns} from messages where fingerprint = any($2) and sequence is not null`,
      [keys, needsSequence ? incoming.map(({ fingerprint }) => fingerprint) : []],
    );
    const byKey = groupBy(rows, ({ key }) => key ?? '');
    const byFingerprint = groupBy(rows, ({ fingerprint }) => fingerprint);
    return {
      length: session.sequenceLength,
      keys: new Map(
        [...byKey].map(([key, same]) => [key, same.map(({ fingerprint }) => fingerprint)]),
      ),
      fingerprints: new Map(
        rows.flatMap(({ sequence, fingerprint }) =>
          sequence === null ? [] : [[sequence, fingerprint]],
        ),
      ),
      ingestionsOf: (fingerprint) =>
        (byFingerprint.get(fingerprint) ?? []).map((row) => row.ingestion_id),
    };
  }

  async page(sessionId: SessionId, request: PageRequest): Promise<Page<Message>> {
    const messages = await this.select(
      'where session_id = $1 and position > $2 order by position limit $3',
      [sessionId, request.cursor ?? -1, request.limit + 1],
    );
    return toPage(messages, request, ({ position }) => position, describeMessage);
  }

  async speakers(): Promise<string[]> {
    const rows = await this.tables.sql.rows(
      z.object({ hash: z.string(), id: z.string() }),
      `select name_hash as hash, message_id as id from speakers order by name_hash limit ${MAX_SPEAKERS}`,
    );
    const { key, vault } = this.tables;
    const known = speakersOf.get(key);
    await vault.load(rows.flatMap(({ hash, id }) => (known?.has(hash) ? [] : id)));
    const names = new Map(
      rows.map(({ hash, id }) => [
        hash,
        known?.get(hash) ?? vault.read(MessageContent, id).speaker ?? '',
      ]),
    );
    speakersOf.set(key, names);
    return [...names.values()].sort();
  }

  private async select(condition: string, values: unknown[]): Promise<StoredMessage[]> {
    const rows = await this.tables.sql.rows(
      MessageRow,
      `select id, session_id, position, origin, said_at, offset_minutes, time_assumed, recorded_at,
         revised_at, outdated_at, withheld, muted, ${sealed('messages.id')}
       from messages ${condition}`,
      values,
    );
    // The spread comes last: Node 20 takes twenty times as long to add keys after one.
    return rows.map((row) => ({
      id: row.id,
      sessionId: row.session_id,
      position: row.position,
      origin: row.origin,
      said: { at: row.said_at, offsetMinutes: row.offset_minutes },
      timeAssumed: row.time_assumed,
      recordedAt: row.recorded_at,
      revisedAt: row.revised_at,
      outdatedAt: row.outdated_at,
      withheld: [
        // A derived memory that awaits approval withholds none of the words that it cites.
        ...row.withheld.filter(({ from, to }) => from < to),
        ...row.muted.map((stretch) => ({ ...stretch, isForgotten: true })),
      ],
      ...this.tables.vault.open(MessageContent, row),
    }));
  }
}

export function describeMessage(message: StoredMessage): Message {
  return {
    id: message.callerId ?? message.id,
    role: message.role,
    name: message.speaker,
    origin: message.origin,
    content: message.text,
    timestamp: formatMoment(message.said),
    timeAssumed: message.timeAssumed,
    revised: message.revisedAt !== null,
    outdated: message.outdatedAt !== null,
    metadata: message.metadata,
  };
}
