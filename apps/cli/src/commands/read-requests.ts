import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { batchesWithin } from '#domain';
import type { Settings } from '#settings';
import { readConversationFile, readMessages, TranscriptError } from '#transcripts';
import { CommandError } from '../client/client.js';

/** Room in a request for everything but its messages. */
const ENVELOPE_BYTES: number = 16_384;

export interface Overrides {
  readonly session?: string;
  readonly speaker?: string;
  readonly timestamp?: string;
  readonly metadata?: Record<string, string>;
}

export interface IngestBody {
  readonly sessionId: string;
  readonly messages: unknown[];
}

/** The whole file is read and checked first, so that a fault late in it leaves nothing half sent. */
export async function readRequests(
  file: string,
  given: Overrides,
  settings: Settings,
): Promise<IngestBody[]> {
  const name = file === '-' ? 'default' : basename(file);
  const bytes = await bytesOf(file);
  const conversations = inPlace(file, () => readConversationFile(bytes));
  return conversations.flatMap(({ messages, ...own }, index) => {
    const fallback = conversations.length > 1 ? `${name}#${index + 1}` : name;
    const sessionId = given.session ?? own.sessionId ?? fallback;
    inPlace(conversations.length > 1 ? `${file}, conversation ${index + 1}` : file, () =>
      readMessages(messages),
    );
    const envelope = {
      sessionId,
      speaker: given.speaker ?? own.speaker,
      timestamp: given.timestamp ?? own.timestamp,
      metadata: given.metadata ?? own.metadata,
      gather: false,
    };
    return split(messages, settings).map((part) => ({ ...envelope, messages: part }));
  });
}

async function bytesOf(file: string): Promise<Buffer> {
  try {
    return await (file === '-' ? buffer(process.stdin) : readFile(file));
  } catch (error) {
    throw new CommandError(
      `Cannot read ${file}: ${error instanceof Error ? error.message : String(error)}`,
    );
  }
}

function inPlace<Result>(place: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof TranscriptError ? new CommandError(`${place}: ${error.message}`) : error;
  }
}

function split(messages: readonly unknown[], settings: Settings): unknown[][] {
  const { ANNALS_MAX_MESSAGES: most, ANNALS_MAX_REQUEST_BYTES: bytes } = settings;
  const sizeOf = (message: unknown): number => Buffer.byteLength(JSON.stringify(message)) + 1;
  return batchesWithin(messages, most, () => 1).flatMap((batch) =>
    batchesWithin(batch, bytes - ENVELOPE_BYTES, sizeOf),
  );
}
