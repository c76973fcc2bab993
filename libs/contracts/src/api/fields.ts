import { z } from 'zod';

/** Cleaning a name could make two collide, so one that needs it is refused. */
export const Name = z
  .string()
  .min(1, 'must not be empty')
  .refine(
    (name) => name.isWellFormed() && !/\p{Cc}/u.test(name),
    'must hold no control characters or lone surrogates',
  );

// eslint-disable-next-line no-control-regex -- it is published, and few languages' patterns read \0
export const Text = z.string().regex(/[^\s\x00]/, 'must not be empty');

/** Keys and their values. zod would drop a `__proto__` key unseen, and a filter on it fail open. */
export function keyed<Value>(value: z.ZodType<Value>): z.ZodType<Record<string, Value>> {
  return z.preprocess(
    (record, context) => {
      if (record instanceof Object && Object.hasOwn(record, '__proto__'))
        context.addIssue('must not have the key __proto__');
      return record;
    },
    z.record(z.string(), value),
  );
}

export const Scalar = z.union([z.string(), z.number(), z.boolean()], {
  error: 'must be a string, a number or a boolean: metadata is flat',
});

export const Fraction = z.number().min(0).max(1);

const WrittenTime = z.union([z.iso.datetime({ offset: true, local: true }), z.iso.date()], {
  error: 'must be an RFC 3339 time, such as 2024-03-10T09:30:00+01:00, or a date',
});

function inFull(time: string, clockOfBareDate: string): string {
  if (!time.includes('T')) return `${time}T${clockOfBareDate}Z`;
  return /(Z|[+-]\d\d:\d\d)$/.test(time) ? time : `${time}Z`;
}

/** With no offset it is UTC, never the server's zone. A bare date is that day's beginning. */
export const Time = WrittenTime.transform((time) => inFull(time, '00:00:00'));

/** An upper bound: a bare date takes in the whole of that day. */
export const TimeUntil = WrittenTime.transform((time) => inFull(time, '23:59:59.999'));

export const Timestamp = z.iso.datetime({ offset: true });

export const PageQuery = z.strictObject({
  limit: z.coerce.number().int().min(1).default(100),
  cursor: z
    .string()
    .regex(/^\d{1,9}$/, 'must be the nextCursor of an earlier page')
    .optional(),
});
export type PageQuery = z.infer<typeof PageQuery>;

export interface Page<Item> {
  readonly items: Item[];
  readonly nextCursor: string | null;
}

export function pageOf<Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> {
  return z.object({ items: z.array(item), nextCursor: z.string().nullable() });
}

/** RFC 9457. */
export const Problem = z.object({
  type: z.string(),
  title: z.string(),
  status: z.number().int(),
  detail: z.string(),
  errors: z.array(z.object({ field: z.string(), message: z.string() })).optional(),
});
export type Problem = z.infer<typeof Problem>;
