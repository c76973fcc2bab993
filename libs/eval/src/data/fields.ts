import { z } from 'zod';
import { Filter, TimeUntil } from '#contracts';
import { formatMoment } from '#domain';
import { readMessages, readTimestamp, TranscriptError, isList, kindOf, readId } from '#transcripts';

/** A field that one of ingest's own readers takes, so that both accept and refuse the same. */
function readBy<Value>(read: (value: unknown) => Value): z.ZodType<Value> {
  return z.unknown().transform((value, context) => {
    try {
      return read(value);
    } catch (error) {
      if (!(error instanceof TranscriptError)) throw error;
      const path = [error.field.replace(/^messages/, '')].filter(Boolean);
      const message = error.message.slice(error.field.length + 1);
      context.addIssue({ code: 'custom', path, message });
      return z.NEVER;
    }
  });
}

/** Programs write null where a person leaves a field out. */
export function optional<Value>(field: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return field
    .nullish()
    .transform((value) => value ?? undefined)
    .optional();
}

export function orElse<Value>(fallback: NoInfer<Value>, field: z.ZodType<Value>): z.ZodType<Value> {
  return z.preprocess((value) => value ?? fallback, field);
}

export function oneOrMore<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z.preprocess((value) => (isList(value) ? value : [value]), z.array(item));
}

export const Id: z.ZodType<string> = readBy((value) => {
  const id = readId(value, '');
  if (id === null) throw new TranscriptError('', `is ${kindOf(value)}. It must be an id.`);
  return id;
});

function readTime(value: unknown): string | undefined {
  const moment = readTimestamp(value, '');
  return moment === null ? undefined : formatMoment(moment);
}

export const Time: z.ZodType<string | undefined> = optional(readBy(readTime));

/** Messages as they were written, which is how they are sent, and as ingest will read them. */
export const Messages = readBy((sent) => {
  if (!isList(sent)) throw new TranscriptError('', `is ${kindOf(sent)}. It must be a list.`);
  return { sent, read: readMessages(sent, 'refuse').messages };
});
export type Messages = z.infer<typeof Messages>;

/** What goes to the server with a query. */
export const circumstances = {
  referenceDate: Time,
  asOf: optional(readBy((value) => TimeUntil.safeParse(value).data ?? readTime(value))),
  filter: optional(Filter),
};

const TYPES: Readonly<Record<string, string>> = {
  array: 'a list',
  object: 'an object',
  record: 'an object',
  int: 'a whole number',
};

/** Zod's faults as the ends of sentences that begin with a place. */
export const inWords: z.core.$ZodErrorMap = (issue) => {
  switch (issue.code) {
    case 'invalid_type':
      return `is ${kindOf(issue.input)}. It must be ${TYPES[issue.expected] ?? `a ${issue.expected}`}.`;
    case 'unrecognized_keys': {
      const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
      return `has the unknown field "${issue.keys.join('", "')}". It takes ${known.join(', ')}.`;
    }
    case 'invalid_value':
      return `must be one of ${issue.values.map(String).join(', ')}.`;
    case 'too_small':
      return `must be at least ${String(issue.minimum)}.`;
    case 'too_big':
      return `must be at most ${String(issue.maximum)}.`;
    default:
      return 'is not valid.';
  }
};

export function pathOf(path: readonly PropertyKey[]): string {
  return path
    .map((key) => (typeof key === 'number' ? `[${key}]` : String(key).replace(/^(?!\[)/, '.')))
    .join('')
    .replace(/^\./, '');
}
