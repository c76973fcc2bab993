import type { Turn } from '#domain';
import { inBatches } from '#models';
import { contextFrom, type Excerpt, isShown, lengthOf, splitExcerpt } from './excerpt.js';

/** What one request reads. */
export interface Passage {
  readonly excerpts: Excerpt[];
  /** What came just before. It has been read, and only explains the excerpts. */
  readonly context: Excerpt[];
}

export interface Chunk extends Passage {
  /** Whether the detail pass reads it too. */
  readonly detail: boolean;
}

export interface ChunkOptions {
  readonly chunkCharacters: number;
  readonly overlapMessages: number;
  readonly detailFromMessages: number;
}

/** Each line costs tokens for its role and time, however short its text. */
const MAX_CHUNK_MESSAGES: number = 100;
const WINDOW = { items: 6, characters: 3_000 } as const;
const WINDOW_OVERLAP: number = 2;
const SHORTEST_TO_SPLIT: number = 200;

/** Chunks whose excerpts, in order, are exactly `unread`. */
export function planChunks(
  unread: readonly Excerpt[],
  before: readonly Turn[],
  options: ChunkOptions,
): Chunk[] {
  const { chunkCharacters, overlapMessages, detailFromMessages } = options;
  const pieces = unread.flatMap((excerpt) =>
    isShown(excerpt) ? splitExcerpt(excerpt, chunkCharacters) : [excerpt],
  );
  const runs = inBatches(
    pieces,
    { items: MAX_CHUNK_MESSAGES, characters: chunkCharacters },
    (piece) => (isShown(piece) ? lengthOf(piece) : 0),
  );
  const detail = new Set(unread.map(({ turn }) => turn.id)).size >= detailFromMessages;
  return passages(runs, alreadyRead(before, unread[0]), overlapMessages).map((passage) => ({
    ...passage,
    detail,
  }));
}

/** Small windows for the detail pass, each overlapping the one before. */
export function detailWindows({ excerpts, context }: Passage): Passage[] {
  return passages(inBatches(excerpts, WINDOW, lengthOf), context, WINDOW_OVERLAP);
}

/** The passage in two or three, or nothing when it is too small for that to help. */
export function splitPassage({ excerpts, context }: Passage): Passage[] {
  const total = excerpts.reduce((sum, excerpt) => sum + lengthOf(excerpt), 0);
  // A little over half, so that stepping back to a sentence's end seldom leaves a third piece.
  const characters = Math.max(Math.ceil(total * 0.6), SHORTEST_TO_SPLIT);
  const pieces = excerpts.flatMap((excerpt) => splitExcerpt(excerpt, characters));
  const items = total > SHORTEST_TO_SPLIT ? pieces.length : Math.ceil(pieces.length / 2);
  const runs = inBatches(pieces, { items, characters }, lengthOf);
  // With less context too, as it may be the input that did not fit.
  return runs.length > 1 ? passages(runs, context, 1) : [];
}

function passages(runs: Excerpt[][], read: readonly Excerpt[], overlap: number): Passage[] {
  let context = contextFrom(read, overlap);
  return runs.map((excerpts) => {
    const passage = { excerpts, context };
    context = contextFrom([...context, ...excerpts.filter(isShown)], overlap);
    return passage;
  });
}

/** The earlier turns, and the start of a message that was left half read. */
function alreadyRead(before: readonly Turn[], next: Excerpt | undefined): Excerpt[] {
  const whole = before
    .filter(({ id }) => id !== next?.turn.id)
    .map((turn) => ({ turn, from: 0, to: turn.text.length }));
  const begun = next ? [{ turn: next.turn, from: 0, to: next.from }] : [];
  return [...whole, ...begun].filter(isShown);
}
