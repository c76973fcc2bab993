import { readCsvFile } from './csv-file.js';
import { findHeader } from './csv-header.js';
import { decodeStream, headOf, type Text, withLineFeeds } from './decode-text.js';
import { type Entry, type FileOptions, NoConversationError, type Source } from './entry.js';
import { readJsonFile } from './json-file.js';
import { streamJson } from './json-stream.js';
import { readTextFile } from './text-file.js';

const HEAD: number = 2 ** 16;
/** A transcript may begin with a bracket too, around a time. */
const JSON_START = /^\s*(?:\{|\[\s*(?:[[{"\]]|$))/;

async function entriesOf(source: Source, options: FileOptions): Promise<AsyncIterable<Entry>> {
  const { format } = options;
  const text: Text = () => decodeStream(source.open(), options.encoding);
  const lines = withLineFeeds(text);
  const { head, isAll } = await headOf(lines, HEAD);
  if (isAll && head.trim() === '')
    throw new NoConversationError('file', 'is empty. Give it some messages.');
  if (format === 'text') return readTextFile(lines, options);
  const isJson = JSON_START.test(head) || /\.(?:jsonl?|ndjson)$/i.test(source.name);
  if (format !== 'csv' && (format !== undefined || isJson))
    return readJsonFile(() => streamJson(text), format);

  const isCsv = format === 'csv' || options.column !== undefined || /\.[ct]sv$/i.test(source.name);
  const header = findHeader(head, options);
  if (header && (isCsv || header.known > 1)) return readCsvFile(lines, header, options);
  if (!isCsv) return readTextFile(lines, options);
  throw new NoConversationError(
    'line 1',
    'is not a header with a column such as "text", "content" or "message", and those of --column. Add one, or give --column text=HEADING.',
  );
}

/** The messages of a JSON, JSON Lines, CSV or text file, a few at a time however large it is. */
export async function* readConversationFile(
  source: Source,
  options: FileOptions = {},
): AsyncGenerator<Entry> {
  let isEmpty = true;
  for await (const entry of await entriesOf(source, options)) {
    isEmpty = false;
    yield entry;
  }
  if (isEmpty) throw new NoConversationError('file', 'holds no messages. Give it at least one.');
}
