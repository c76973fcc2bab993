import { z } from 'zod';
import { ContentId } from '../ids.js';
import { defineEvent } from './define.js';

export const KeyId = z.uuid().brand('KeyId');
export type KeyId = z.infer<typeof KeyId>;

export const KeyScope = z.enum(['read', 'write', 'admin']);
export type KeyScope = z.infer<typeof KeyScope>;

/** What a namespace's control stream holds. */
export const ControlEvent = z.discriminatedUnion('type', [
  defineEvent('namespace.created', {}),
  /** The vault row has every setting that has been given so far. */
  defineEvent('settings.changed', { contentId: ContentId }),
  defineEvent('key.created', {
    keyId: KeyId,
    /** SHA-256 of the key, which is too random to be guessed from it. */
    digest: z.hex(),
    scopes: z.array(KeyScope),
    /** Keyed hashes of their names. Null for every profile. */
    profiles: z.array(z.guid()).nullable(),
    expiresAt: z.number().nullable(),
    labelId: ContentId.nullable(),
  }),
  /** Its label is deleted with it. */
  defineEvent('key.revoked', { keyId: KeyId }),
]);
export type ControlEvent = z.infer<typeof ControlEvent>;
