import { codePointBoundary, truncate } from '../text/clean-text.js';
import { findInstructions } from '../trust/find-instructions.js';
import { replaceStretches } from '../trust/stretch.js';

export const DIGEST_OPENING: string = 'Digest of a tool result';
const FAILED: string = ' that failed';

const TROUBLE: RegExp =
  /\b(?:errors?|fail(?:ed|ures?|s)?|fatal|panic|denied|warn(?:ing)?)\b|[a-z](?:Error|Exception)\b/i;
const MAX_LINE_LENGTH: number = 200;
const MAX_FIELDS: number = 12;

export interface Digested {
  readonly text: string;
  readonly isFailure: boolean;
  /** The route, below the profile's, that gives the whole. */
  readonly pointer: string;
}

export function isDigestOfFailure(digest: string): boolean {
  return digest.startsWith(FAILED, digest.indexOf(DIGEST_OPENING) + DIGEST_OPENING.length);
}

/** Its size, its shape if it is JSON, its two ends, and the lines between that tell of trouble. */
export function digestOf({ text, isFailure, pointer }: Digested, characters: number): string[] {
  const title = `${DIGEST_OPENING}${isFailure ? FAILED : ''}, of ${text.length} characters. The whole: GET ${pointer}`;
  if (characters === 0) return [title];
  const third = Math.floor(Math.min(characters, text.length) / 3);
  const tailAt = codePointBoundary(text, text.length - third);
  const shape = shapeOf(text);
  const trouble = shape === null ? troubleIn(text.slice(third, tailAt), third) : '';
  const excerpts = { shape, begins: truncate(text, third), trouble, ends: text.slice(tailAt) };
  return [
    title,
    ...Object.entries(excerpts).flatMap(([name, excerpt]) =>
      excerpt ? `${name}: ${JSON.stringify(withoutOrders(excerpt))}` : [],
    ),
  ];
}

/** A tool's words without those that would be quarantined. */
export function withoutOrders(text: string): string {
  const orders = findInstructions({ origin: 'tool', text }, { ofHumans: false });
  return replaceStretches(text, orders, () => '[quarantined]');
}

function troubleIn(middle: string, characters: number): string {
  const lines = middle.split('\n').filter((line) => TROUBLE.test(line));
  // A log says the same many times over, with other numbers.
  const kinds = new Map(lines.reverse().map((line) => [line.replace(/\d+/g, ''), line]));
  const telling = [...kinds.values()].map((line) => truncate(line.trim(), MAX_LINE_LENGTH));
  const isMild = (line: string): number => Number(/\bwarn/i.test(line));
  return truncate(telling.sort((a, b) => isMild(a) - isMild(b)).join('\n'), characters);
}

function shapeOf(text: string): string | null {
  if (!/^\s*[[{]/.test(text)) return null;
  try {
    return truncate(describe(JSON.parse(text), 2), MAX_LINE_LENGTH);
  } catch {
    return null;
  }
}

function describe(value: unknown, depth: number): string {
  if (Array.isArray(value)) {
    const each = depth > 0 && value.length > 0 ? ` like ${describe(value[0], depth - 1)}` : '';
    return `${value.length} items${each}`;
  }
  if (typeof value === 'string') return 'text';
  if (typeof value !== 'object' || value === null) return String(value);
  const fields = Object.entries(value)
    .slice(0, MAX_FIELDS)
    .map(([key, inner]) => (depth > 0 ? `${key}: ${describe(inner, depth - 1)}` : key));
  return `{${fields.join(', ')}}`;
}
