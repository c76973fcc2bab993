import { constants } from 'node:buffer';
import {
  TranscriptError,
  decodeText,
  isList,
  type JsonDocument,
  jsonDocuments,
} from '#transcripts';
import { EvalError } from '../eval-error.js';
import type { Bytes } from './bytes.js';

const LINE_FEED: number = 0x0a;

/** Neither byte of UTF-16's mark occurs in UTF-8. */
const UTF_16_MARK: readonly unknown[] = [0xfe, 0xff];

/**
 * Each value of a JSON Lines file, a line at a time, with a list standing for its items. A file in
 * UTF-16, or whose first line is no JSON by itself, is read whole. A lone value's place is empty.
 */
export async function* documentsIn(bytes: Bytes): AsyncGenerator<JsonDocument> {
  let isJsonLines = false;
  let number = 0;
  for await (const line of linesOf(bytes())) {
    if (++number === 1 && UTF_16_MARK.includes(line[0])) break;
    let documents: JsonDocument[];
    try {
      documents = parse(line, number);
    } catch (error) {
      if (isJsonLines) throw error;
      break;
    }
    isJsonLines ||= documents.length > 0;
    yield* documents.flatMap(itemsOf);
  }
  if (!isJsonLines) yield* parse(await joined(bytes())).flatMap(itemsOf);
}

/** Of the whole file, or else of the line with that number. */
function parse(bytes: Buffer, line?: number): JsonDocument[] {
  const placeOf = (place: string): string => (line === undefined ? place : `line ${line}`);
  try {
    const text = decodeText(bytes);
    if (text.trim() === '') return [];
    return jsonDocuments(text).map(({ value, place }) => ({
      value,
      place: placeOf(place).replace(/^file$/, ''),
    }));
  } catch (error) {
    if (!(error instanceof TranscriptError)) throw error;
    throw new EvalError(placeOf(error.field) + error.message.slice(error.field.length));
  }
}

function itemsOf({ value, place }: JsonDocument): JsonDocument[] {
  if (!isList(value)) return [{ value, place }];
  return value.map((item, index) => ({ value: item, place: within(place, `[${index}]`) }));
}

/** A place in the file, and the path from there: `line 3: questions[0].query`. */
export function within(place: string, path: string): string {
  if (place === '' || path === '') return place + path;
  if (/^line \d+$/.test(place)) return `${place}: ${path}`;
  return path.startsWith('[') ? place + path : `${place}.${path}`;
}

async function* linesOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let held = new Held();
  for await (const chunk of chunks) {
    let start = 0;
    for (let end; (end = chunk.indexOf(LINE_FEED, start)) !== -1; start = end + 1) {
      yield held.add(chunk.subarray(start, end)).bytes();
      held = new Held();
    }
    held.add(chunk.subarray(start));
  }
  yield held.bytes();
}

async function joined(chunks: AsyncIterable<Buffer>): Promise<Buffer> {
  const held = new Held();
  for await (const chunk of chunks) held.add(chunk);
  return held.bytes();
}

/** Bytes that must become one string. */
class Held {
  private readonly chunks: Buffer[] = [];
  private size = 0;

  add(chunk: Buffer): this {
    if ((this.size += chunk.length) > constants.MAX_STRING_LENGTH)
      throw new EvalError('it is too large to read whole. Write one profile a line, in UTF-8.');
    this.chunks.push(chunk);
    return this;
  }

  bytes(): Buffer {
    return Buffer.concat(this.chunks);
  }
}
