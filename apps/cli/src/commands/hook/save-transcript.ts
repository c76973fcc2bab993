import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import type { Settings } from '#settings';
import type { Client } from '../../client/client.js';
import { failure } from '../../client/files.js';
import { type Input, inputAt } from '../../client/sources.js';
import type { Owner } from '../ingest/file-options.js';
import { requestsOf } from '../ingest/read-requests.js';
import { Sender } from '../ingest/send-requests.js';

/** Stop comes at every turn, and must not cost more as the session grows. */
const TAIL_BYTES: number = 2 ** 20;

interface Transcript {
  readonly path: string;
  readonly session: string;
  readonly isWhole: boolean;
}

/** The server knows each line by its id, so what was saved before costs nothing. It waits for no memories. */
export async function saveTranscript(
  { path, session, isWhole }: Transcript,
  client: Client,
  settings: Settings,
  { namespace, profile }: Owner,
): Promise<void> {
  const input = isWhole ? await inputAt(path) : await tailOf(path);
  const entries = requestsOf([{ input, conversations: 1 }], { session, format: 'claude-code' });
  await new Sender(client, settings, null).sendAll(entries, { namespace, profile });
}

async function tailOf(path: string): Promise<Input> {
  const whole = await inputAt(path);
  const start = (await stat(path).catch(failure('read', path))).size - TAIL_BYTES;
  if (start <= 0) return whole;
  return {
    ...whole,
    async *open() {
      const tail = await buffer(createReadStream(path, { start }));
      const lines = tail.subarray(tail.indexOf('\n') + 1);
      // One line may be longer than the tail.
      if (lines.includes('\n')) yield lines;
      else yield* whole.open();
    },
  };
}
