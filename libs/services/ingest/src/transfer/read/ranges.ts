import { DAY_MS } from '#domain';

/** Room is left for what is added to them, within the database's integers and JavaScript's dates. */
const COUNT = [0, 1e9] as const;
const INSTANT = [-8e15, 8e15] as const;

const WHOLE: ReadonlyMap<string, readonly [number, number]> = new Map<
  string,
  readonly [number, number]
>([
  ['at', [Date.parse('0000-01-01') - DAY_MS, Date.parse('9999-12-31') + 2 * DAY_MS]],
  ['offsetMinutes', [-1440, 1440]],
  ['heldFrom', INSTANT],
  ['expiresAt', INSTANT],
]);
const FRACTIONS: ReadonlySet<string> = new Set(['importance', 'offset']);

/** The path to a number or a date that its schema lets through and that Annals cannot have written. */
export function outOfRange(value: unknown, path: readonly string[]): string | null {
  const name = path.at(-1) ?? '';
  if (typeof value !== 'object' || value === null)
    return isInRange(name, value) ? null : path.join('.');
  if (name === 'metadata') return null;
  for (const [key, inner] of Object.entries(value)) {
    const found = outOfRange(inner, [...path, key]);
    if (found !== null) return found;
  }
  return null;
}

function isInRange(name: string, value: unknown): boolean {
  if (name === 'occurredAt' && typeof value === 'string') return !Number.isNaN(Date.parse(value));
  if (typeof value !== 'number') return true;
  if (FRACTIONS.has(name)) return value >= 0 && value <= 1;
  const [least, most] = WHOLE.get(name) ?? COUNT;
  return Number.isInteger(value) && value >= least && value <= most;
}
