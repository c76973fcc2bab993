import type { Word, Words } from './words.js';

interface Step {
  readonly captures: boolean;
  readonly optional: boolean;
  readonly choices: readonly string[];
}

const compiled = new Map<string, readonly Step[]>();

function stepsOf(pattern: string): readonly Step[] {
  const steps =
    compiled.get(pattern) ??
    pattern.split(' ').map((step) => ({
      captures: step.startsWith('*'),
      optional: step.endsWith('?'),
      choices: step.replace(/\?$/, '').split('|'),
    }));
  compiled.set(pattern, steps);
  return steps;
}

function fits(word: Word | undefined, { choices }: Step): boolean {
  if (word === undefined) return false;
  return choices.some((choice) =>
    choice.startsWith('#') ? word.tags.has(choice.slice(1)) : choice === word.lower,
  );
}

/**
 * Matches all of `words` and returns what each star took, as little as it can. A step is `a|b`,
 * `#Tag` or `*`, and `?` makes it optional. Patterns are our own literals, never a user's text.
 */
export function match(words: Words, pattern: string): Words[] | null {
  const steps = stepsOf(pattern);
  const from = (s: number, w: number): Words[] | null => {
    const step = steps[s];
    if (step === undefined) return w === words.length ? [] : null;
    if (!step.captures) {
      const taken = fits(words[w], step) ? from(s + 1, w + 1) : null;
      return taken ?? (step.optional ? from(s + 1, w) : null);
    }
    const least = s === steps.length - 1 ? Math.max(words.length, w) : w;
    for (let end = Math.max(least, step.optional ? w : w + 1); end <= words.length; end++) {
      const rest = from(s + 1, end);
      if (rest) return [words.slice(w, end), ...rest];
    }
    return null;
  };
  return from(0, 0);
}

/** The captures of the first pattern that matches; none if none does. */
export function capture(words: Words, ...patterns: string[]): Words[] {
  for (const pattern of patterns) {
    const found = match(words, pattern);
    if (found) return found;
  }
  return [];
}

export function matches(words: Words, ...patterns: string[]): boolean {
  return patterns.some((pattern) => match(words, pattern) !== null);
}

/** The words before the first that `stops`, and the rest. */
export function splitAt(words: Words, stops: (word: Word, i: number) => boolean): [Words, Words] {
  const at = words.findIndex(stops);
  return at < 0 ? [words, []] : [words.slice(0, at), words.slice(at)];
}
