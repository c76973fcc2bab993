import type { PartOrigin } from '#contracts';
import type { Key } from '#log';

interface Worded {
  readonly role: string;
  readonly speaker: string | null;
  readonly parts: readonly { readonly origin: PartOrigin; readonly text: string }[];
}

/** The keyed hash by which a message's words are known within its session. */
export function fingerprintOf({ role, speaker, parts }: Worded, session: string, key: Key): string {
  // Clients drop a reply's reasoning when they send it back as history.
  const spoken = parts.filter(({ origin }) => origin !== 'reasoning');
  const texts = (spoken.length > 0 ? spoken : parts).map(({ text }) => text);
  return key.hash('content', session, role, speaker, texts);
}
