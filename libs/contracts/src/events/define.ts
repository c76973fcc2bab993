import { z } from 'zod';

type EventSchema<Type extends string, Data extends z.ZodRawShape> = z.ZodObject<{
  type: z.ZodLiteral<Type>;
  data: z.ZodObject<Data>;
}>;

/** Data holds only Annals' own ids, kinds, numbers and times. Text belongs in the vault. */
export function defineEvent<Type extends string, Data extends z.ZodRawShape>(
  type: Type,
  data: Data,
): EventSchema<Type, Data> {
  return z.object({ type: z.literal(type), data: z.object(data) });
}

/** An event's number in its stream, from 1 and without gaps. */
export const Version = z.number().int().positive();
