/** Room in a request for everything but its messages. */
const ENVELOPE_BYTES: number = 16_384;
/** Conversations that may be gathered at once, where a table mixes their rows. */
const MOST_OPEN: number = 200;
/** It takes two messages in a row to prove to the server where in a session a request begins. */
export const OVERLAP: number = 2;
const FILE = /^(?:data:[^,]{1,200},)?[\w+/=-]+$/;
const TOO_MUCH = /ANNALS_MAX_(?:MESSAGES|REQUEST_BYTES)/;

export interface Bounds {
  readonly messages: number;
  readonly bytes: number;
}

interface Packable {
  readonly message?: unknown;
  /** The same value for all that may share a request. */
  readonly conversation?: unknown;
}

function sizeOf(value: unknown): number {
  return new TextEncoder().encode(JSON.stringify(value)).length + 1;
}

/** Pictures and recordings are not read, so they need not keep a message from being sent. */
function withoutFiles(message: unknown): unknown {
  return JSON.parse(
    JSON.stringify(message, function (this: Record<string, unknown>, key, value: unknown) {
      // By now a Buffer's `value` is a list of numbers.
      if (ArrayBuffer.isView(this[key])) return '';
      const isLong = typeof value === 'string' && value.length > 1024;
      return isLong && key !== 'text' && key !== 'content' && FILE.test(value) ? '' : value;
    }),
  );
}

/** Runs of one conversation within the bounds. No more than one request's worth is held. */
export async function* packed<Entry extends Packable>(
  entries: AsyncIterable<Entry> | Iterable<Entry>,
  bounds: Bounds,
): AsyncGenerator<Entry[]> {
  const room = bounds.bytes - ENVELOPE_BYTES;
  const open = new Map<unknown, Entry[]>();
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

/** Whether the server refused a request for its size, and not for that of one message. */
export function isTooMuch(error: unknown): boolean {
  return error instanceof Error && TOO_MUCH.test(error.message);
}

/** The server's limits may be lower than those set here, so what it finds too much is halved. */
export async function inHalves<Item>(
  items: readonly Item[],
  send: (items: readonly Item[]) => Promise<void>,
): Promise<void> {
  try {
    await send(items);
  } catch (error) {
    if (!isTooMuch(error) || items.length < 2) throw error;
    const middle = Math.ceil(items.length / 2);
    await inHalves(items.slice(0, middle), send);
    await inHalves(items.slice(middle), send);
  }
}
