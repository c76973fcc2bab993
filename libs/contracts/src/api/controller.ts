import { z } from 'zod';

export const ControllerSettings = z.strictObject({
  mode: z.enum(['off', 'shadow', 'canary', 'on']).default('shadow'),
});
export type ControllerSettings = z.infer<typeof ControllerSettings>;
