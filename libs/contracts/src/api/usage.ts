import { z } from 'zod';
import { Usage } from '../vocabulary.js';

const Count = z.number().int();

export const UsageQuery = z.strictObject({
  days: z.coerce.number().int().min(1).max(366).default(30).describe('Today is the last.'),
});
export type UsageQuery = z.infer<typeof UsageQuery>;

export const UsageDay = z.object({
  day: z.iso.date().describe('In UTC.'),
  messages: Count,
  memories: Count.describe("Created by that day's ingestions."),
  rejected: Count,
  recalls: Count,
  recalledTokens: Count,
  writing: Usage.describe('Of a language model, in ingestion and consolidation.'),
  recalling: Usage.describe('Of a language model, in recall.'),
});
export type UsageDay = z.infer<typeof UsageDay>;

export const UsageReport = z.object({ days: z.array(UsageDay) }).meta({ id: 'UsageReport' });
export type UsageReport = z.infer<typeof UsageReport>;
