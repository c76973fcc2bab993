import { z } from 'zod';
import { Name } from './fields.js';

export const JSON_LINES: string = 'application/x-ndjson';

export const ExportQuery = z.strictObject({
  speaker: Name.optional().describe("Only this speaker's messages, and what came of them."),
});
export type ExportQuery = z.infer<typeof ExportQuery>;

const Count = z.number().int();

export const Imported = z
  .object({
    sessions: Count.describe('That the profile has gained.'),
    messages: Count,
    memories: Count,
    events: Count,
    duplicates: Count.describe('Messages that it had already.'),
    erased: Count.describe('Messages that it has erased, and that stay out.'),
    pending: Count.describe('Ingestions whose work goes on.'),
    searchable: z.boolean().describe('False with a 202: the search index is still catching up.'),
  })
  .meta({ id: 'Imported' });
export type Imported = z.infer<typeof Imported>;
