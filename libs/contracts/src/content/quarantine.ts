import { z } from 'zod';

/** Whose words they are. A document is text that a human pasted; a model's come by `remember`. */
export const QuarantineSource = z.enum(['tool', 'document', 'assistant', 'human', 'model']);
export type QuarantineSource = z.infer<typeof QuarantineSource>;

/** What makes them instruction-like. */
export const InstructionSign = z.enum([
  'override',
  'role',
  'conceal',
  'disclose',
  'remember',
  'addressed',
  'standing',
]);
export type InstructionSign = z.infer<typeof InstructionSign>;

export const Quarantine = z.object({
  source: QuarantineSource,
  sign: InstructionSign,
  /** The stretch of its message that recall leaves out. */
  from: z.number().int(),
  to: z.number().int(),
});
export type Quarantine = z.infer<typeof Quarantine>;
