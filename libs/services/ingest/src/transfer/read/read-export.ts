import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import {
  ContentLine,
  Event,
  EventLine,
  EXPORT_FORMAT,
  ExportHeader,
  type Policy,
  ProfileId,
  type RecordedEvent,
} from '#contracts';

import { type Limits, Refusal } from '#http';
import { type Expectation, type Line, LineError, parseLine, readLines, type Spool } from '#log';
import type { Settings } from '#settings';
import { entriesOf } from '#store';
import { analyticsOfEvent } from '../../analytics/to-analytics.js';
import { Archive, isTold } from './archive.js';
import { Consistency } from './consistency.js';
import { outOfRange } from './ranges.js';
import { Screener } from './screener.js';

/** An assertion may hold its message several times over, and JSON spells a byte in up to six. */
const MESSAGES_A_LINE: number = 32;
const LEAST_LINE_BYTES: number = 2 ** 20;

const CONTENT_TYPES: ReadonlySet<string> = new Set(
  ContentLine.options.map(({ shape }) => shape.type.value),
);
const EVENT_TYPES: ReadonlySet<string> = new Set(
  Event.options.map(({ shape }) => shape.type.value),
);
const ANY_OWNER = {
  namespace: 'default',
  profileId: ProfileId.parse(randomUUID()),
  acceptedAt: null,
};

export interface Rules {
  readonly settings: Settings;
  readonly limits: Limits;
  readonly policy: Policy;
}

/** Reads an untrusted file to its end, touching no table. Any fault in it is a `Refusal` that names its line. */
export async function readExport(
  bytes: AsyncIterable<Uint8Array>,
  spool: Spool,
  rules: Rules,
): Promise<Archive> {
  const { ANNALS_MAX_MESSAGE_BYTES: messageBytes, ANNALS_MAX_IMPORT_BYTES: maxBytes } =
    rules.settings;
  const maxLineBytes = Math.max(MESSAGES_A_LINE * messageBytes, LEAST_LINE_BYTES);
  const expected: Expectation = {
    kind: 'export',
    format: EXPORT_FORMAT,
    maxLineBytes,
    mayBeEdited: true,
  };
  const reader = new Reader(new Archive(spool), new Screener(rules.policy, rules.limits));
  try {
    for await (const line of readLines(atMost(maxBytes, bytes), expected)) await reader.take(line);
  } catch (error) {
    throw error instanceof LineError ? new Refusal(400, error.message) : error;
  }
  return reader.archive;
}

export function tooLarge(maxBytes: number): Refusal {
  return new Refusal(
    413,
    `The file is over the limit of ${maxBytes} bytes (ANNALS_MAX_IMPORT_BYTES). Raise it.`,
  );
}

async function* atMost(
  maxBytes: number,
  bytes: AsyncIterable<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  let length = 0;
  for await (const chunk of bytes) {
    if ((length += chunk.length) > maxBytes) throw tooLarge(maxBytes);
    yield chunk;
  }
}

class Reader {
  private readonly consistency: Consistency;
  private header: ExportHeader | null = null;

  constructor(
    readonly archive: Archive,
    private readonly screener: Screener,
  ) {
    this.consistency = new Consistency(archive);
  }

  async take(line: Line): Promise<void> {
    if (!this.header) {
      this.header = parseLine(ExportHeader, line);
      return;
    }
    const { type } = parseLine(z.object({ type: z.string() }), line);
    if (CONTENT_TYPES.has(type)) await this.takeContent(line.number, parseLine(ContentLine, line));
    else if (EVENT_TYPES.has(type)) this.takeEvent(line);
    else
      throw new LineError(
        line.number,
        'its type is unknown. If a later release wrote it, upgrade Annals.',
      );
  }

  private async takeContent(line: number, given: ContentLine): Promise<void> {
    const { type, id } = given;
    checkRanges(line, 'content', given.content);
    const derivedFrom = this.consistency.checkContent(line, given);
    const { content, isRedacted } = await this.screener
      .screened(given, derivedFrom)
      .catch((error: unknown) => {
        throw error instanceof Refusal
          ? new Refusal(error.status, `Line ${line}: ${error.message}.`)
          : error;
      });
    const spot = await this.archive.spool.write(JSON.stringify(content));
    this.archive[type === 'vectors' ? 'vectors' : 'rows'].set(id, {
      type,
      id,
      line,
      spot,
      derivedFrom,
      isRedacted,
    });
  }

  private takeEvent(line: Line): void {
    const { id, version, recordedAt } = parseLine(EventLine, line);
    const event: RecordedEvent = {
      ...parseLine(Event, line),
      id,
      version,
      recordedAt: Date.parse(recordedAt),
    };
    if (!isTold(event)) return;
    checkRanges(line.number, 'data', event.data);
    this.consistency.checkEvent(line.number, event);
    try {
      analyticsOfEvent({ ...ANY_OWNER, event }, {});
    } catch {
      throw new LineError(line.number, 'this is not an event that Annals could have recorded.');
    }
    const { type, data } = event;
    if (
      type === 'conversation.ingested' ||
      type === 'statement.remembered' ||
      type === 'scratchpad.written'
    ) {
      const place = { sessionId: data.sessionId, isStatement: type !== 'conversation.ingested' };
      for (const entry of entriesOf(event))
        this.archive.parts.set(entry.id, { ...entry, ...place });
    }
    this.archive.events.push(event);
  }
}

function checkRanges(line: number, name: string, value: object): void {
  const field = outOfRange(value, [name]);
  if (field !== null) throw new LineError(line, `${field} is out of range.`);
}
