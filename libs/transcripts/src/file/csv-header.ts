import { CsvError, parse } from 'csv-parse/sync';
import { type Column, COLUMNS, type FileOptions } from './entry.js';

/** For each column, the headings that it goes by, best first, in lower case with no spaces. */
const HEADINGS: Readonly<Record<Column, string>> = {
  text: 'content text message body utterance msg messagetext messagecontent messagebody contents',
  role: 'role authorrole senderrole speakerrole',
  name: 'name speaker author sender from username speakername authorname sendername who user person participant',
  time: 'timestamp datetime createdat created createtime sentat sent time ts when',
  date: 'date day messagedate',
  session:
    'sessionid session conversationid conversation threadid thread chatid chat dialogueid channel',
  id: 'messageid msgid id uuid',
};
/** A table may have an exchange a row. */
const EXCHANGES = [
  ['user', 'assistant'],
  ['human', 'ai'],
  ['prompt', 'response'],
  ['prompt', 'completion'],
  ['question', 'answer'],
  ['input', 'output'],
] as const;
const DELIMITERS: readonly string[] = [',', ';', '\t', '|'];
/** Titles and notes may stand above the header. */
const MOST_LINES_ABOVE: number = 30;

export interface Header {
  readonly line: number;
  readonly delimiter: string;
  readonly headings: readonly string[];
  readonly columns: Partial<Record<Column, number>>;
  readonly exchange?: readonly [user: number, assistant: number];
  /** How many columns have a known meaning. */
  readonly known: number;
}

export function plainHeading(heading: string): string {
  return heading
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

function cellsOf(line: string, delimiter: string): string[] {
  try {
    return parse(line, { delimiter, trim: true, relax_quotes: true })[0] ?? [];
  } catch (error) {
    if (error instanceof CsvError) return [];
    throw error;
  }
}

function meaningOf(
  headings: readonly string[],
  named: FileOptions['column'] = {},
): Pick<Header, 'columns' | 'exchange' | 'known'> | null {
  const plain = headings.map(plainHeading);
  const columns: Partial<Record<Column, number>> = {};
  const isFree = (index: number): boolean => index >= 0 && !Object.values(columns).includes(index);
  for (const column of COLUMNS) {
    const heading = named[column];
    if (heading === undefined) continue;
    columns[column] = plain.indexOf(plainHeading(heading));
    if (columns[column] < 0) return null;
  }
  const indexOf = (column: Column): number | undefined =>
    columns[column] ??
    HEADINGS[column]
      .split(' ')
      .map((heading) => plain.indexOf(heading))
      .find(isFree);
  const exchange =
    indexOf('text') === undefined
      ? EXCHANGES.map(
          ([asks, replies]) => [plain.indexOf(asks), plain.indexOf(replies)] as const,
        ).find((pair) => pair.every(isFree))
      : undefined;
  for (const column of COLUMNS) {
    const index = indexOf(column);
    if (index !== undefined && !exchange?.includes(index)) columns[column] = index;
  }
  if (columns.text === undefined && !exchange) return null;
  return { columns, exchange, known: Object.keys(columns).length + (exchange?.length ?? 0) };
}

/** The line, and the delimiter, with which most columns have a known heading. */
export function findHeader(head: string, options: FileOptions): Header | null {
  const found = head.split('\n', MOST_LINES_ABOVE).flatMap((text, index) =>
    DELIMITERS.flatMap((delimiter) => {
      const headings = cellsOf(text, delimiter);
      const meaning = meaningOf(headings, options.column);
      return meaning ? [{ line: index + 1, delimiter, headings, ...meaning }] : [];
    }),
  );
  return found.sort((a, b) => b.known - a.known)[0] ?? null;
}
