import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';

export const text = z.string().optional();

export const httpUrl = z.url({ protocol: /^https?$/, error: 'must be an http or https URL' });

export const count = (fallback: number, min = 1): z.ZodDefault<z.ZodCoercedNumber> =>
  z.coerce.number('must be a number').int('must be a whole number').min(min).default(fallback);

export const seconds = (fallback: number): z.ZodDefault<z.ZodCoercedNumber> =>
  z.coerce.number('must be a number of seconds').min(0).max(86_400).default(fallback);

export const flag = (fallback: boolean): z.ZodType<boolean> =>
  z.stringbool('must be true or false').default(fallback);

export const folder = (fallback: string): z.ZodType<string> =>
  z
    .string()
    .default(fallback)
    .transform((path) => resolve(path));

/** Items with commas between them. */
export const list = (item: z.ZodType<string, string>): z.ZodType<string[]> =>
  z
    .string()
    .transform((items) => items.split(',').map((each) => each.trim()))
    .pipe(z.array(item));

/** The variable is a path, and the setting is what the file holds. */
export const fileText: z.ZodType<string> = z.string().transform((path, context) => {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    context.addIssue('must be the path of a file that Annals may read');
    return z.NEVER;
  }
});
