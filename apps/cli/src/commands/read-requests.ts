import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { z } from 'zod';
import { batchesWithin } from '#domain';
import type { Settings } from '#settings';
import { type Conversation, readConversationFile, TranscriptError } from '#transcripts';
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
  const conversations = conversationsIn(file, await bytesOf(file));
  return conversations.flatMap(({ messages, ...own }, index) => {
    const fallback = conversations.length > 1 ? `${name}#${index + 1}` : name;
    const sessionId = given.session ?? own.sessionId ?? fallback;

    const envelope = {
      sessionId,
      speaker: given.speaker ?? own.speaker,
      timestamp: given.timestamp ?? own.timestamp,
      metadata: given.metadata
        ? { ...z.looseObject({}).safeParse(own.metadata).data, ...given.metadata }
        : own.metadata,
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

function conversationsIn(file: string, bytes: Buffer): Conversation[] {
  try {
    return readConversationFile(bytes);
  } catch (error) {
    throw error instanceof TranscriptError ? new CommandError(`${file}: ${error.message}`) : error;
  }
}

function split(messages: readonly unknown[], settings: Settings): unknown[][] {
  const { ANNALS_MAX_MESSAGES: most, ANNALS_MAX_REQUEST_BYTES: bytes } = settings;
  const sizeOf = (message: unknown): number => Buffer.byteLength(JSON.stringify(message)) + 1;
  return batchesWithin(messages, most, () => 1).flatMap((batch) =>
    batchesWithin(batch, bytes - ENVELOPE_BYTES, sizeOf),
  );
}
