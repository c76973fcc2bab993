import { z } from 'zod';
import { Policy } from './policy.js';

export const NamespaceSettings = z.strictObject({
  policy: Policy,
  guidance: z.string().nullable().default(null).describe('What to keep and what never to.'),
  consent: z
    .enum(['assumed', 'required'])
    .default('assumed')
    .describe('For a profile that has not said.'),
  retentionDays: z
    .number()
    .int()
    .min(1)
    .max(36_500)
    .nullable()
    .default(null)
    .describe('Older messages are erased.'),
});
export type NamespaceSettings = z.infer<typeof NamespaceSettings>;
