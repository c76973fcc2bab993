import type { Conversation, Entry } from '#transcripts';

/** Room in a request for everything but its messages. */
const ENVELOPE_BYTES: number = 16_384;
/** Conversations that may be gathered at once, where a table mixes their rows. */
const MOST_OPEN: number = 200;
/** It takes two messages in a row to prove to the server where in a session a request begins. */
export const OVERLAP: number = 2;
const FILE = /^(?:data:[^,]{1,200},)?[\w+/=-]+$/;

export interface Bounds {
  readonly messages: number;
  readonly bytes: number;
}

export function sizeOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value)) + 1;
}

/** Pictures and recordings are not read, so they need not keep a message from being sent. */
function withoutFiles(message: unknown): unknown {
  return JSON.parse(
    JSON.stringify(message, (key, value: unknown) => {
      const isLong = typeof value === 'string' && value.length > 1024;
      return isLong && key !== 'text' && key !== 'content' && FILE.test(value) ? '' : value;
    }),
  );
}

/** Runs of one conversation within the bounds. No more than one request's worth is held. */
export async function* packed(
  entries: AsyncIterable<Entry>,
  bounds: Bounds,
): AsyncGenerator<Entry[]> {
  const room = bounds.bytes - ENVELOPE_BYTES;
  const open = new Map<Conversation, Entry[]>();
  let bytes = 0;
  for await (const whole of entries) {
    const wholeSize = sizeOf(whole.message);
    const entry = wholeSize > room ? { ...whole, message: withoutFiles(whole.message) } : whole;
    const size = entry === whole ? wholeSize : sizeOf(entry.message);
    const own = open.get(entry.conversation);
    if (bytes + size > room || (own ? own.length >= bounds.messages : open.size >= MOST_OPEN)) {
      yield* open.values();
      open.clear();
      bytes = 0;
    }
    const run = open.get(entry.conversation) ?? [];
    run.push(entry);
    open.set(entry.conversation, run);
    bytes += size;
  }
  yield* open.values();
}
