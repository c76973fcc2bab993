import { cleanText } from '#domain';

/** Whatever could pass for a tag, a chat template's control token or a line break. */
const STRUCTURAL: RegExp = /<(?=\s?[\p{L}/|｜<])|\[(?=\/?[A-Z_]{3,20}\])|[\u0085\u2028\u2029]/gu;

/**
 * Rows of data for a prompt, one JSON value a line between tags. Text stays inside its string, so
 * it can neither close the block nor forge a line; copied into a JSON reply, it decodes to itself.
 */
export function dataBlock(tag: string, rows: readonly unknown[]): string {
  return [`<${tag}>`, ...rows.map(dataLine), `</${tag}>`].join('\n');
}

function dataLine(row: unknown): string {
  return JSON.stringify(row, (_, value: unknown) =>
    typeof value === 'string' ? cleanText(value) : value,
  ).replace(STRUCTURAL, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
