import { Ingestion } from '#contracts';
import {
  checkZone,
  type Entry,
  type FileOptions,
  inSessions,
  readConversationFile,
  type Source,
  survey,
  type Survey,
  Tails,
  TranscriptError,
} from '#transcripts';
import { inHalves, packed } from '#wire';
import { ApiError, request } from '../api/request.js';
import { counted, number } from '../parts/format.js';
import type { Upload } from './upload.js';

/** Well under the server's usual limits, so that no request holds up the others for long. */
const BOUNDS = { messages: 500, bytes: 2 ** 22 } as const;

export interface Sent {
  readonly upload: Upload;
  readonly notes: string[];
  readonly faults: string[];
}

function sourceOf(file: File): Source {
  return {
    name: file.name,
    // Safari cannot iterate over a stream.
    async *open() {
      const reader = file.stream().getReader();
      try {
        for (let next = await reader.read(); !next.done; next = await reader.read())
          yield next.value;
      } finally {
        reader.cancel().catch(() => undefined);
      }
    },
  };
}

/** As `annals ingest` does: each file is checked to its end, and a fault in one leaves the others. */
export async function sendFiles(
  route: string,
  files: readonly File[],
  options: FileOptions,
  report: (progress: string) => void,
): Promise<Sent> {
  const sent: Sent = { upload: { begun: [], resent: 0, unsent: 0 }, notes: [], faults: [] };
  checkTimezone(options.timezone);
  for (const file of files) {
    const note = (text: string): number => sent.notes.push(`${file.name}: ${text}`);
    const begunBefore = sent.upload.begun.length;
    try {
      report(`Reading ${file.name}`);
      const found = await survey(readConversationFile(sourceOf(file), { ...options, note }));
      sent.upload.unsent += found.skipped;
      for await (const done of sendFile(route, file, found, options, sent.upload))
        report(`Sending ${file.name}: ${number(done)} of ${counted(found.messages, 'message')}`);
    } catch (error) {
      if (error instanceof ApiError && error.status === 401) throw error;
      const rest =
        sent.upload.begun.length > begunBefore
          ? ' What came before is stored. Drop it again to go on: nothing is doubled.'
          : '';
      sent.faults.push(`${file.name}: ${causeOf(error)}${rest}`);
    }
  }
  return sent;
}

/** Yields how many messages have gone. */
async function* sendFile(
  route: string,
  file: File,
  { conversations }: Survey,
  options: FileOptions,
  upload: Upload,
): AsyncGenerator<number> {
  const tails = new Tails();
  const send = async (run: readonly Entry[]): Promise<void> => {
    const [first] = run;
    if (!first) return;
    // Whatever profile a file names, it goes to the one in view.
    const { namespace, profile, ...envelope } = first.conversation;
    const before = tails.before(first.conversation, run);
    const body = {
      ...envelope,
      gather: false,
      messages: [...before, ...run].map(({ message }) => message),
    };
    upload.begun.push(await request('POST', `${route}/ingest`, Ingestion, { body }));
    upload.resent += before.length;
    upload.unsent -= before.reduce((sum, { skipped }) => sum + skipped, 0);
    tails.sent(first.conversation, run);
  };
  const entries = inSessions(readConversationFile(sourceOf(file), options), {
    name: file.name,
    conversations,
  });
  let done = 0;
  for await (const run of packed(entries, BOUNDS)) {
    await inHalves(run, send);
    yield (done += run.length);
  }
}

function checkTimezone(timezone = 'UTC'): void {
  try {
    checkZone(timezone);
  } catch (cause) {
    throw new Error('The time zone must be one such as Europe/Rome, or an offset such as +01:00.', {
      cause,
    });
  }
}

function causeOf(error: unknown): string {
  if (error instanceof TranscriptError || error instanceof ApiError) return error.message;
  const detail = error instanceof Error ? ` (${error.message})` : '';
  return `could not be read${detail}. If it is a folder, drop the files in it.`;
}
