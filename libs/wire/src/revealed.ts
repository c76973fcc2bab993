/** Whoever approves a text must see all of it, including what a screen would not show. */
export function revealed(text: string): string {
  return text
    .replace(/[\u{e0020}-\u{e007e}]/gu, (tag) => String.fromCharCode(tag.charCodeAt(1) & 0x7f))
    .replace(/\p{Cf}/gu, '\ufffd');
}
