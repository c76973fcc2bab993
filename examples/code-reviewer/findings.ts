export interface Finding {
  readonly place: string;
  readonly comment: string;
}

/** A language model would write these, and word the same complaint differently each time. */
const CHECKS: readonly [RegExp, string][] = [
  [/console\.log/, 'Use the logger instead of console.log.'],
  [/console\.error/, 'Printing to the console bypasses the logger.'],
  [/(SELECT|DELETE).*\$\{/, 'This SQL query is built from a string, and is open to injection.'],
  [/catch \{\}/, 'An empty catch block hides the failure.'],
];

export function findingsIn(files: Readonly<Record<string, string>>): Finding[] {
  return Object.entries(files).flatMap(([place, code]) =>
    CHECKS.filter(([pattern]) => pattern.test(code)).map(([, comment]) => ({ place, comment })),
  );
}
