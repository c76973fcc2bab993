import type { Stretch } from '#domain';
import { findAssigned } from './assignments.js';
import { findInProtocols } from './protocols.js';
import { findBySecretlint } from './secretlint.js';
import { findSpoken } from './speech.js';
import { findVendorKeys } from './vendor-keys.js';

export { isSecretField } from './assignments.js';

/** Every vendor's key has such a run, and hardly any chat does. */
const LONG_TOKEN: RegExp = /(?<![\w-])[\w-]{20}/;

export async function findCredentials(text: string): Promise<Stretch[]> {
  return [
    ...(LONG_TOKEN.test(text) ? [...(await findBySecretlint(text)), ...findVendorKeys(text)] : []),
    ...findInProtocols(text),
    ...findAssigned(text),
    ...findSpoken(text),
  ];
}
