/** Two 32-bit FNV-1a hashes: enough to tell one long note of a profile from another. */
export function hashOf(text: string): string {
  let [forward, backward] = [0x811c9dc5, 0x811c9dc5];
  for (let i = 0; i < text.length; i++) {
    forward = Math.imul(forward ^ text.charCodeAt(i), 0x01000193);
    backward = Math.imul(backward ^ text.charCodeAt(text.length - 1 - i), 0x01000193);
  }
  return [text.length, forward >>> 0, backward >>> 0].map((n) => n.toString(36)).join('-');
}
