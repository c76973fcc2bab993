import { z } from 'zod';

export type Patch = Readonly<Record<string, unknown>>;

/** The same fields at every depth, each optional and with no default to overwrite what is stored. */
export function patchOf({ shape }: z.ZodObject<Record<string, z.ZodType>>): z.ZodType<Patch> {
  const fields = Object.entries(shape).map(([name, field]) => {
    const optional = z.optional(withoutDefaults(field));
    return [name, field.description ? optional.describe(field.description) : optional] as const;
  });
  return z.strictObject(Object.fromEntries(fields));
}

function withoutDefaults(field: z.core.$ZodType): z.core.$ZodType {
  if (field instanceof z.ZodDefault || field instanceof z.ZodPrefault)
    return withoutDefaults(field.unwrap());
  return field instanceof z.ZodObject ? patchOf(field) : field;
}

/** Objects merge. Anything else, a list or null too, takes the old value's place. */
export function patched(old: Patch, patch: Patch): Patch {
  const changes = Object.entries(patch).map(([name, value]) => {
    const before = old[name];
    return [name, isPatch(before) && isPatch(value) ? patched(before, value) : value] as const;
  });
  return { ...old, ...Object.fromEntries(changes) };
}

function isPatch(value: unknown): value is Patch {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
