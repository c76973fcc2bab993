import { z } from 'zod';

export const SensitiveKind = z.enum([
  'credential',
  'card',
  'email',
  'phone',
  'bankAccount',
  'nationalId',
  'ipAddress',
]);
export type SensitiveKind = z.infer<typeof SensitiveKind>;

const Handling = z.enum(['keep', 'redact', 'refuse']);

export const Policy = z
  .strictObject({
    credential: Handling.default('redact').describe('Keys, tokens, passwords and private keys.'),
    card: Handling.default('redact').describe('Payment card numbers and security codes.'),
    email: Handling.default('keep'),
    phone: Handling.default('keep'),
    bankAccount: Handling.default('keep'),
    nationalId: Handling.default('keep'),
    ipAddress: Handling.default('keep'),
    quarantineHumanInstructions: z
      .boolean()
      .default(false)
      .describe("A human's standing instructions await approval."),
    quarantineModelInstructions: z
      .boolean()
      .default(false)
      .describe('So do those given to remember without a pin.'),
  })
  .prefault({});
export type Policy = z.infer<typeof Policy>;
