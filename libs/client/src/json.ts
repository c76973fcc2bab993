export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isList(value: unknown): value is readonly unknown[] {
  return Array.isArray(value);
}

/** The objects in what should be a list of them. */
export function objectsIn(value: unknown): Record<string, unknown>[] {
  return isList(value) ? value.filter(isObject) : [];
}

export function stringOr(value: unknown, otherwise = ''): string {
  return typeof value === 'string' ? value : otherwise;
}
