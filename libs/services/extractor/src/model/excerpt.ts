import { codePointBoundary, mayBeEvidence, type Turn } from '#domain';

/** The characters of a turn from `from` up to, and not including, `to`. */
export interface Excerpt {
  readonly turn: Turn;
  readonly from: number;
  readonly to: number;
}

const CONTEXT_CHARACTERS: number = 1_000;
/** Best first: the end of a sentence or a line, then of a word. */
const BREAKS: readonly RegExp[] = [/[.!?…؟।]["'”’)]?\s|[。！？\n]/g, /\s/g];

export function textOf({ turn, from, to }: Excerpt): string {
  return turn.text.slice(from, to);
}

/** Whether a model may see it. What cannot be evidence is not even context. */
export function isShown(excerpt: Excerpt): boolean {
  return mayBeEvidence(excerpt.turn.origin) && textOf(excerpt).trim() !== '';
}

export function lengthOf({ from, to }: Excerpt): number {
  return to - from;
}

/** Consecutive pieces of at most `maxLength`, or of one code point if that is longer. */
export function splitExcerpt({ turn, from, to }: Excerpt, maxLength: number): Excerpt[] {
  const pieces: Excerpt[] = [];
  let start = from;
  do {
    const end = to - start <= maxLength ? to : breakBefore(turn.text, start, start + maxLength);
    pieces.push({ turn, from: start, to: Math.min(end, to) });
    start = end;
  } while (start < to);
  return pieces;
}

function breakBefore(text: string, start: number, limit: number): number {
  const middle = Math.floor((start + limit) / 2);
  for (const pattern of BREAKS) {
    const last = [...text.slice(middle, limit).matchAll(pattern)].at(-1);
    if (last) return middle + last.index + last[0].length;
  }
  const boundary = codePointBoundary(text, limit);
  return boundary > start ? boundary : start + 2;
}

/** The ends of the last `count` excerpts: enough to tell what the next words refer to. */
export function contextFrom(earlier: readonly Excerpt[], count: number): Excerpt[] {
  return earlier.slice(Math.max(0, earlier.length - count)).map(({ turn, from, to }) => ({
    turn,
    from: Math.max(from, codePointBoundary(turn.text, Math.max(0, to - CONTEXT_CHARACTERS))),
    to,
  }));
}
