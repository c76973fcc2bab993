/** Drops NUL and mends lone surrogates: both are valid JSON that databases and tokenizers refuse. */
export function cleanText(text: string): string {
  return text.replaceAll('\0', '').toWellFormed();
}

/** The nearest index at or before `index` that does not part a surrogate pair. */
export function codePointBoundary(text: string, index: number): number {
  if (index >= text.length) return text.length;
  const unit = text.charCodeAt(index);
  return index > 0 && unit >= 0xdc00 && unit <= 0xdfff ? index - 1 : index;
}

export function truncate(text: string, maxLength: number): string {
  return text.slice(0, codePointBoundary(text, maxLength));
}
