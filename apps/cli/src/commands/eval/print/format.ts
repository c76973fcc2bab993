import { truncate } from '#domain';
import type { Glimpse } from '#eval';
import { dim, harmless } from '../../../print/text.js';

const NONE: string = '–';

/** A user's text, unable to drive the terminal or to pass for a line of the report. */
export function oneLine(text: string, most = 160): string {
  const line = harmless(text).replace(/\s+/g, ' ').trim();
  return line.length > most ? `${truncate(line, most - 1)}…` : line;
}

/** JSON escapes only some of the characters that drive a terminal. */
export function asJson(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(
    /[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function figure(number: number | null | undefined, digits = 3): string {
  if (number === null || number === undefined) return NONE;
  return number.toLocaleString('en', {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

export function signed(number: number, digits = 3): string {
  const size = figure(Math.abs(number), digits);
  return /[1-9]/.test(size) ? `${number < 0 ? '-' : '+'}${size}` : size;
}

export function tallied(counts: Readonly<Record<string, number>>): string {
  return Object.entries(counts)
    .sort(([, a], [, b]) => b - a)
    .slice(0, 5)
    .map(([name, count]) => `${oneLine(name)} (${count})`)
    .join('; ');
}

/** Names to the left, figures to the right. A column that has no figure is left out. */
export function table(heading: readonly string[], rows: readonly (readonly string[])[]): string {
  const kept = [...heading.keys()].filter((at) =>
    rows.some((row) => ![NONE, undefined].includes(row[at])),
  );
  const cells = [heading, ...rows].map((row) =>
    kept.map((at) => (row[at]?.startsWith('  ') ? '  ' : '') + oneLine(row[at] ?? '', 48)),
  );
  const widths = kept.map((_, at) =>
    cells.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0),
  );
  const [first = '', ...rest] = cells.map((row) =>
    row
      .map((cell, at) => (at === 0 ? cell.padEnd(widths[at] ?? 0) : cell.padStart(widths[at] ?? 0)))
      .join('  ')
      .trimEnd(),
  );
  return [dim(first), ...rest].join('\n');
}

export function describeGlimpses(results: readonly Glimpse[]): string[] {
  if (results.length === 0) return ['  got     nothing'];
  return results.map(({ score, outdated, content, messages }, index) => {
    const text = `${outdated ? '(outdated) ' : ''}${oneLine(content, 120)}`;
    const ids = messages.filter((id) => !/^[\da-f]{8}-[\da-f-]{27}$/.test(id)).join(' ');
    return `  ${index === 0 ? 'got' : '   '}     ${score.toFixed(2)}  ${text}${ids && dim(`  [${oneLine(ids, 40)}]`)}`;
  });
}
