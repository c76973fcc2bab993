export interface Range {
  readonly start: number;
  readonly end: number;
}

const ANNOTATION = / ?\[\d{4}(?:-\d\d){0,2}\]/g;
const PROBES = 4;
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

function findFolded(text: string, wanted: string, from: number, to: number): Range | null {
  const folded = fold(text.slice(from, to));
  const found = folded.replace(SPACE, '').indexOf(wanted);
  if (found < 0) return null;
  const last = placeOf(folded, found + wanted.length - 1);
  return { start: from + placeOf(folded, found), end: from + last + 1 };
}

/** Finds a quotation whatever its spacing, case and quotation marks, with or without added dates. */
export function findQuote(text: string, quote: string): Range | null {
  const exact = text.indexOf(quote);
  if (exact >= 0 && /[\p{L}\p{N}]/u.test(quote)) return { start: exact, end: exact + quote.length };
  const wanted = fold(quote).replace(SPACE, '');
  if (!/[\p{L}\p{N}]/u.test(wanted)) return null;

  // Folding a long message is slow, so the places of the quotation's longest word are tried first.
  const words = quote.slice(0, 200).match(/[a-z]{3,20}/gi) ?? [];
  const probe = words.toSorted((a, b) => b.length - a.length)[0];
  const places = probe === undefined ? [] : text.matchAll(new RegExp(probe, 'gi'));
  const reach = quote.length * 2 + 100;
  let tried = 0;
  for (const { index } of places) {
    if (++tried > PROBES) break;
    const found = findFolded(text, wanted, Math.max(0, index - reach), index + reach);
    if (found !== null) return found;
  }
  const absent = probe !== undefined && tried === 0 && !text.includes('İ');
  return absent ? null : findFolded(text, wanted, 0, text.length);
}
