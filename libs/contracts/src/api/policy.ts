import { z } from 'zod';

export const Policy = z.strictObject({}).prefault({});
export type Policy = z.infer<typeof Policy>;
