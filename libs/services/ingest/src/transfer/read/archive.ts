import type { z } from 'zod';
import {
  type ContentType,
  ExportedMessage,
  type MessageEntry,
  type RecordedEvent,
  type SessionId,
} from '#contracts';
import {
  concernsIngestion,
  concernsStanding,
  type IngestionEvent,
  type StandingEvent,
} from '#domain';
import type { Spool, Spot } from '#log';

/** What an import brings. Consent, erasure and the course of consolidations are the receiving profile's own. */
export type ToldEvent =
  IngestionEvent | StandingEvent | RecordedEvent<'feedback.given' | 'scratchpad.written'>;

export function isTold(event: RecordedEvent): event is ToldEvent {
  return (
    concernsIngestion(event) ||
    concernsStanding(event) ||
    event.type === 'feedback.given' ||
    event.type === 'scratchpad.written'
  );
}

export interface Row {
  readonly type: ContentType;
  readonly id: string;
  readonly line: number;
  readonly spot: Spot;
  /** As the file gives them, and whatever else the content shows it to come from. */
  readonly derivedFrom: readonly string[];
  /** Whether the policy took anything out of it. */
  readonly isRedacted: boolean;
}

/** A message, or one voice of it, where its event put it. */
export interface Part extends MessageEntry {
  readonly sessionId: SessionId;
  readonly isStatement: boolean;
}

/** An export that has been read and found sound. Its ids are in memory, and its text in the spool. */
export class Archive {
  /** In the order of the file, so each comes after those that it is derived from. */
  readonly rows = new Map<string, Row>();
  readonly vectors = new Map<string, Row>();
  readonly parts = new Map<string, Part>();
  readonly events: ToldEvent[] = [];

  constructor(readonly spool: Spool) {}

  row(id: string): Row {
    const row = this.rows.get(id);
    if (!row) throw new Error(`The export has no row ${id}.`);
    return row;
  }

  async read<Content>(schema: z.ZodType<Content>, { spot }: Row): Promise<Content> {
    return schema.parse(JSON.parse(await this.spool.read(spot)));
  }

  async message(id: string): Promise<ExportedMessage> {
    return this.read(ExportedMessage, this.row(id));
  }
}
