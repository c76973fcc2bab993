import { groupBy } from '#domain';

const NESTED: string = 'metadata.';

/** Reads `metadata.KEY=value` as a key of `metadata`, and a repeated name as a list. */
export function parseQueryString(text: string): Record<string, unknown> {
  const entries = [...groupBy(new URLSearchParams(text), ([name]) => name)].map(([name, pairs]) => {
    const values = pairs.map(([, value]) => value);
    return [name, values.length === 1 ? values[0] : values] as const;
  });
  const nested = entries.filter(([name]) => name.startsWith(NESTED));
  const metadata = Object.fromEntries(
    nested.map(([name, value]) => [name.slice(NESTED.length), value]),
  );
  return {
    ...(nested.length > 0 && { metadata }),
    ...Object.fromEntries(entries.filter(([name]) => !name.startsWith(NESTED))),
  };
}
