import { fold } from './fold.js';

/**
 * A 52-bit hash of a text, whatever its case, accents, spacing and closing full stop. It finds an
 * exact match and breaks ties without the text or an id.
 */
export function fingerprintOf(text: string): number {
  const plain = fold(text)
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim()
    .replace(/[.。]$/, '');
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let index = 0; index < plain.length; index++) {
    const unit = plain.charCodeAt(index);
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul(high ^ unit, 0x85ebca6b) ^ (high >>> 13);
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0);
}
