export interface Range {
  readonly start: number;
  readonly end: number;
}

const ANNOTATION = / ?\[\d{4}(?:-\d\d){0,2}\]/g;
const SPACE = /[\s\0]+/g;

/** Keeps the length, so that a place in the result is the same place in the text. */
function fold(text: string): string {
  return text
    .replaceAll('İ', 'i')
    .toLowerCase()
    .replaceAll('ς', 'σ')
    .replace(/[‘’‚‛′`´]/g, "'")
    .replace(/[“”„‟″«»]/g, '"')
    .replace(ANNOTATION, (annotation) => ' '.repeat(annotation.length));
}

/** Where the character that follows `count` others lies, spaces not counted. */
function placeOf(folded: string, count: number): number {
  let spaces = 0;
  for (const { index, 0: run } of folded.matchAll(SPACE)) {
    if (index - spaces > count) break;
    spaces += run.length;
  }
  return count + spaces;
}

/** Finds a quotation whatever its spacing, case and quotation marks, with or without added dates. */
export function findQuote(text: string, quote: string): Range | null {
  if (!/[\p{L}\p{N}]/u.test(quote)) return null;
  const exact = text.indexOf(quote);
  if (exact >= 0) return { start: exact, end: exact + quote.length };
  const wanted = fold(quote).replace(SPACE, '');
  const folded = fold(text);
  const found = wanted === '' ? -1 : folded.replace(SPACE, '').indexOf(wanted);
  if (found < 0) return null;
  return { start: placeOf(folded, found), end: placeOf(folded, found + wanted.length - 1) + 1 };
}
