import type { Reading } from './claim.js';
import { normaliseValue } from './normalise.js';

const MAX_VALUE_LENGTH = 400;

/** Two 32-bit FNV-1a hashes: enough to tell one long note of a profile from another. */
function digestOf(text: string): string {
  let [forward, backward] = [0x811c9dc5, 0x811c9dc5];
  for (let i = 0; i < text.length; i++) {
    forward = Math.imul(forward ^ text.charCodeAt(i), 0x01000193);
    backward = Math.imul(backward ^ text.charCodeAt(text.length - 1 - i), 0x01000193);
  }
  return [text.length, forward >>> 0, backward >>> 0].map((n) => n.toString(36)).join('-');
}

/** For text that the rules cannot read: it repeats only itself, and displaces nothing. */
export function readVerbatim(content: string, subject: string): Reading {
  const value = content.length > MAX_VALUE_LENGTH ? digestOf(content.trim()) : normaliseValue(content);
  return { type: 'fact', subject, topicKey: 'note', value, exclusive: false, stance: 'affirms', replaces: null, keyed: false };
}
