import { type Policy, SensitiveKind } from '#contracts';
import { REDACTION_MARKERS, replaceStretches, type Stretch } from '#domain';
import { findBankAccounts } from './bank-accounts.js';
import { findCards } from './cards.js';
import { findCredentials, isSecretField } from './credentials/index.js';
import type { Detector } from './detector.js';
import { findNationalIds } from './national-ids.js';
import { findEmails, findIpAddresses } from './network-addresses.js';
import { findPhones } from './phones.js';

export type Kind = SensitiveKind;

export interface Screened {
  /** With a marker in place of whatever the policy does not keep. */
  readonly text: string;
  /** What the policy keeps is not looked for, and so is never among these. */
  readonly found: Kind[];
  readonly refused: Kind[];
}

const DETECTORS: Record<Kind, Detector> = {
  credential: findCredentials,
  card: findCards,
  email: findEmails,
  phone: findPhones,
  bankAccount: findBankAccounts,
  nationalId: findNationalIds,
  ipAddress: findIpAddresses,
};

/** A marker can lay bare a secret that touched the one it replaced. The bound keeps time linear. */
const MAX_PASSES: number = 6;
const WIDE_OR_SPACE: RegExp = /[\uff01-\uff5e\u00a0\u2007\u2009\u202f\u3000\u2010-\u2013]/g;

/** The same text and policy always give the same result, and a second screening changes nothing. */
export async function screen(text: string, policy: Policy): Promise<Screened> {
  const kinds = SensitiveKind.options.filter((kind) => policy[kind] !== 'keep');
  const seen = new Set<Kind>();
  let screened = text;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const hits = await hitsIn(screened, kinds);
    if (hits.length === 0) break;
    for (const { kind } of hits) seen.add(kind);
    screened = replaceStretches(screened, hits, ({ kind }) => REDACTION_MARKERS[kind]);
  }
  const found = kinds.filter((kind) => seen.has(kind));
  return { text: screened, found, refused: found.filter((kind) => policy[kind] === 'refuse') };
}

/** For a value that has a name, as in metadata: under `password`, any value is a credential. */
export async function screenField(name: string, value: string, policy: Policy): Promise<Screened> {
  const screened = await screen(value, policy);
  if (policy.credential === 'keep' || !isSecretField(name, value)) return screened;
  const found = [...new Set<Kind>(['credential', ...screened.found])];
  const refused = found.filter((kind) => policy[kind] === 'refuse');
  return { text: REDACTION_MARKERS.credential, found, refused };
}

async function hitsIn(text: string, kinds: readonly Kind[]): Promise<(Stretch & { kind: Kind })[]> {
  const plain = text.replace(WIDE_OR_SPACE, asAscii);
  const hits: (Stretch & { kind: Kind })[] = [];
  for (const kind of kinds) {
    for (const stretch of await DETECTORS[kind](plain)) hits.push({ ...stretch, kind });
  }
  return hits;
}

/** One character for one, so that places in the text stay as they are. */
function asAscii(character: string): string {
  if (/\s/.test(character)) return ' ';
  return character < '\uff01' ? '-' : character.normalize('NFKC');
}
