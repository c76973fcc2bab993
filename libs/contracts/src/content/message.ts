import { z } from 'zod';
import { Metadata } from '../vocabulary.js';

export const SessionContent = z.object({ name: z.string() });
export type SessionContent = z.infer<typeof SessionContent>;

/** One voice of a message. A message with several, such as reasoning and a reply, is several. */
export const MessageContent = z.object({
  callerId: z.string().nullable(),
  role: z.string(),
  speaker: z.string().nullable(),
  text: z.string(),
  metadata: Metadata,
  /** The keyed hashes by which the whole message is known when it is sent again. */
  key: z.string().nullable(),
  fingerprint: z.string(),
});
export type MessageContent = z.infer<typeof MessageContent>;
