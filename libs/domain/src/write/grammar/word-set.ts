export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.split(/\s+/).filter(Boolean));
}

/** Maps each word to the name of its group. */
export function wordGroups(groups: Record<string, string>): ReadonlyMap<string, string> {
  return new Map(
    Object.entries(groups).flatMap(([name, words]) =>
      [...wordSet(words)].map((word): [string, string] => [word, name]),
    ),
  );
}
