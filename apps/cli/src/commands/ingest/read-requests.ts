import { z } from 'zod';
import {
  checkZone,
  type Conversation,
  type Entry,
  type FileOptions,
  inSessions,
  NoConversationError,
  readConversationFile,
  survey,
  type Survey,
  TranscriptError,
} from '#transcripts';
import { CommandError } from '../../client/client.js';
import { type Input, inputsAt } from '../../client/sources.js';
import { counted, harmless } from '../../print/text.js';

export interface Overrides extends FileOptions {
  readonly session?: string;
  readonly speaker?: string;
  readonly timestamp?: string;
  readonly metadata?: Record<string, string>;
}

export interface CheckedFile extends Survey {
  readonly input: Input;
}

export async function checkFiles(
  paths: readonly string[],
  given: Overrides,
): Promise<{ files: CheckedFile[]; broken: string[] }> {
  try {
    checkZone(given.timezone ?? 'UTC');
  } catch {
    throw new CommandError(
      '--timezone must be a zone such as Europe/Rome, or an offset such as +01:00.',
    );
  }
  const files: CheckedFile[] = [];
  const broken: string[] = [];
  const others: string[] = [];
  for (const path of paths) {
    for await (const input of inputsAt(path, (other) => others.push(other))) {
      try {
        files.push(await check(input, given));
      } catch (error) {
        if (error instanceof NoConversationError && input.isFound)
          tell(input, `passed over: ${error.message}`);
        else if (error instanceof TranscriptError)
          broken.push(harmless(`${input.path}: ${error.message}`));
        else if (error instanceof CommandError) broken.push(error.message);
        else throw error;
      }
    }
  }
  if (others[0] !== undefined)
    console.error(
      harmless(
        `Passed over ${counted(others.length, 'file')} of other kinds, such as ${others[0]}.`,
      ),
    );
  if (files.length + broken.length === 0)
    broken.push(`There is no conversation in ${paths.join(', ')}.`);
  return { files, broken };
}

export function tell({ path }: Input, note: string): void {
  console.error(harmless(`${path}: ${note}`));
}

async function check(input: Input, given: Overrides): Promise<CheckedFile> {
  const note = (text: string): void => {
    tell(input, text);
  };
  const entries = readConversationFile(input, { ...given, isFound: input.isFound, note });
  return { input, ...(await survey(entries)) };
}

/** The messages to send, each with the whole envelope of its request and its place in its file. */
export async function* requestsOf(
  files: readonly Pick<CheckedFile, 'input' | 'conversations'>[],
  given: Overrides,
): AsyncGenerator<Entry> {
  for (const { input, conversations } of files) {
    const entries = inSessions(
      readConversationFile(input, given),
      { name: input.name, conversations },
      (own) => overridden(own, given),
    );
    try {
      for await (const entry of entries) yield { ...entry, place: `${input.path}, ${entry.place}` };
    } catch (error) {
      if (!(error instanceof TranscriptError)) throw error;
      throw new CommandError(harmless(`${input.path} changed while it was read: ${error.message}`));
    }
  }
}

function overridden(own: Conversation, given: Overrides): Conversation {
  return {
    ...own,
    sessionId: given.session ?? own.sessionId,
    speaker: given.speaker ?? own.speaker,
    timestamp: given.timestamp ?? own.timestamp,
    metadata: given.metadata
      ? { ...z.looseObject({}).safeParse(own.metadata).data, ...given.metadata }
      : own.metadata,
  };
}
