import type { Reading } from './claim.js';
import { normaliseValue } from './normalise.js';

/** For text that the rules cannot read: it repeats only itself, and displaces nothing. */
export function readVerbatim(content: string, subject: string): Reading {
  const value = normaliseValue(content);
  return {
    type: 'fact',
    subject,
    topicKey: 'note',
    value,
    exclusive: false,
    stance: 'affirms',
    replaces: null,
    keyed: false,
  };
}
