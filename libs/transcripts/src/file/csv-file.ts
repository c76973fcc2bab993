import { CsvError, parse } from 'csv-parse';
import { TranscriptError } from '../transcript.js';
import { type Header, plainHeading } from './csv-header.js';
import { linesOf, type Text } from './decode-text.js';
import type { Column, Entry, FileOptions } from './entry.js';
import { readRows, type Row } from './rows.js';
import { hasDate } from './written-time.js';

/** A quotation mark that is never closed would otherwise draw the rest of the file into memory. */
const MOST_ROW_CHARACTERS: number = 2 ** 24;
const BLANK = /^(?:null|n\/a|nan|none|-|\\N)?$/i;

async function* below(text: Text, header: Header): AsyncGenerator<string> {
  let held = '';
  for await (const { line, number } of linesOf(text)) {
    if (number > header.line) held += `${line}\n`;
    if (held.length < 2 ** 16) continue;
    yield held;
    held = '';
  }
  yield held;
}

async function* recordsOf(text: Text, header: Header): AsyncGenerator<[string[], string]> {
  const lines = (cells: string[]): number => cells.join('').split('\n').length;
  const ready: [string[], string][] = [];
  let line = header.line + 1;
  const parser = parse({
    delimiter: header.delimiter,
    record_delimiter: '\n',
    relax_column_count: true,
    relax_quotes: true,
    ltrim: header.delimiter !== '\t',
    max_record_size: MOST_ROW_CHARACTERS,
    on_record: (cells: string[]) => {
      ready.push([cells, `line ${line}`]);
      line += lines(cells);
      return null;
    },
  });
  // Fed by hand: the parser's build for browsers, which the console uses, cannot be iterated.
  const ended = new Promise<Error | undefined>((resolve) => {
    parser.on('error', resolve).on('end', resolve).resume();
  });
  try {
    for await (const piece of below(text, header)) {
      const fault = await new Promise<Error | null | undefined>((resolve) =>
        parser.write(piece, resolve),
      );
      if (fault) throw fault;
      yield* ready.splice(0);
    }
    parser.end();
    const fault = await ended;
    if (fault) throw fault;
    yield* ready;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new TranscriptError(
      `line ${line}`,
      'opens a quotation mark that is never closed. Close it, and double each one inside a text.',
    );
  }
}

async function* rowsOf(text: Text, header: Header): AsyncGenerator<Row> {
  const { headings, columns, exchange, delimiter } = header;
  const width = headings.findLastIndex((heading) => heading !== '') + 1;
  const lastText = Math.max(columns.text ?? 0, ...(exchange ?? []));
  for await (const [cells, place] of recordsOf(text, header)) {
    if (cells.every((cell) => cell.trim() === '')) continue;
    // Files that were joined repeat their header.
    if (headings.every((each, at) => plainHeading(each) === plainHeading(cells[at] ?? '')))
      continue;
    const isLong = cells.slice(Math.max(width, headings.length)).some((cell) => cell.trim() !== '');
    if (isLong || cells.length <= lastText) {
      throw new TranscriptError(
        place,
        `has ${cells.length} fields where the header has ${width}. Put quotation marks around a text that holds ${JSON.stringify(delimiter)} or a line break.`,
      );
    }
    const cell = (column: Column): string => cells[columns[column] ?? -1]?.trim() ?? '';
    const [date = '', clock = ''] = [cell('date'), cell('time')].map((each) =>
      each.replace(BLANK, ''),
    );
    const time = clock && hasDate(clock) ? clock : `${date} ${clock}`.trim();
    const [name, id] = [cell('name'), cell('id')];
    const row = { place, time, session: cell('session') };
    if (!exchange) {
      yield { ...row, name, id, role: cell('role'), text: cells[lastText]?.trim() ?? '' };
      continue;
    }
    const [asked = '', replied = ''] = exchange.map((index) => cells[index]?.trim());
    yield { ...row, name, id, role: 'user', text: asked };
    yield { ...row, id: id && `${id}-reply`, role: 'assistant', text: replied };
  }
}

export async function* readCsvFile(
  text: Text,
  found: Header,
  options: FileOptions,
): AsyncGenerator<Entry> {
  const header = (await hasOwnIds(text, found, options))
    ? found
    : { ...found, columns: { ...found.columns, id: undefined } };
  const used: unknown[] = [...Object.values(header.columns), ...(header.exchange ?? [])];
  const unused = header.headings.filter((heading, index) => heading && !used.includes(index));
  if (unused.length > 0) options.note?.(`Columns that are not read: ${unused.join(', ')}.`);
  yield* readRows(() => rowsOf(text, header), options);
}

/** A plain "id" that repeats from row to row is not a message's, and would make each revise the last. */
async function hasOwnIds(text: Text, header: Header, options: FileOptions): Promise<boolean> {
  const heading = header.headings[header.columns.id ?? -1] ?? '';
  if (options.column?.id !== undefined || plainHeading(heading) !== 'id') return true;
  let last: Row | undefined;
  for await (const row of rowsOf(text, header)) {
    if (row.id && row.id === last?.id && row.session === last.session && row.text !== last.text)
      return false;
    last = row;
  }
  return true;
}
