export type Row<Column> = [name: string, valueOf: (column: Column) => number | undefined];

/** To three figures. */
export function figure(value: number | undefined) {
  if (value === undefined || Number.isNaN(value)) return '';
  return value.toLocaleString('en', { maximumSignificantDigits: 3 });
}

/** Markdown, so that the docs can take it as it is. */
export function printTable(rows: readonly (readonly string[])[]) {
  const [head = [], ...body] = rows;
  const widths = head.map((_, at) => Math.max(3, ...rows.map((row) => row[at]?.length ?? 0)));
  const line = (cells: readonly string[]) =>
    `| ${widths.map((width, at) => (cells[at] ?? '').padEnd(width)).join(' | ')} |`;
  const rule = widths.map((width) => '-'.repeat(width));
  if (body.length > 0) console.log(`\n${[head, rule, ...body].map(line).join('\n')}`);
}

/** Leaves out the rows that were not measured. */
export function printFigures<Column extends { size: number }>(
  title: string,
  columns: readonly Column[],
  rows: readonly Row<Column>[],
) {
  const body = rows.map(([name, valueOf]) => [name, ...columns.map((it) => figure(valueOf(it)))]);
  printTable([
    [title, ...columns.map(({ size }) => size.toLocaleString('en'))],
    ...body.filter(([, ...cells]) => cells.some(Boolean)),
  ]);
}
