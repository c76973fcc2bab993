import { codePointBoundary, truncate } from '../../text/clean-text.js';
import type { QueryAnalysis } from '../query/analyse-query.js';
import { searchedTerms } from '../query/search-request.js';
import { tokenize } from '../terms/tokenize.js';

const ELLIPSIS = '…';
const SENTENCE_END = /[.!?]\s|[\n。！？]/;
const MAX_PIECE_LENGTH = 300;

interface Piece {
  readonly start: number;
  readonly end: number;
  readonly terms: ReadonlySet<string>;
}

/** The run of sentences that has the most of the query, marked where it was cut. */
export function bestPassage(text: string, analysis: QueryAnalysis, maxCharacters: number): string {
  if (text.length <= maxCharacters) return text;
  const room = maxCharacters - 2 * ELLIPSIS.length;
  if (room < 2) return truncate(text, Math.max(0, maxCharacters));
  const weights = new Map(searchedTerms(analysis).map(({ term, weight }) => [term, weight]));
  const pieces = piecesOf(text, Math.min(room, MAX_PIECE_LENGTH), weights);
  const { start, end } = widened(pieces, bestRun(pieces, weights, room), room);
  const passage = text.slice(start, end).trim();
  return `${start > 0 ? ELLIPSIS : ''}${passage}${end < text.length ? ELLIPSIS : ''}`;
}

/** Sentences, with an overlong one cut at a space if it has any. */
function piecesOf(text: string, maxLength: number, wanted: ReadonlyMap<string, number>): Piece[] {
  const pieces: Piece[] = [];
  for (let start = 0; start < text.length;) {
    const ahead = text.slice(start, codePointBoundary(text, start + maxLength));
    const stop = SENTENCE_END.exec(ahead);
    const cut = start + ahead.length < text.length ? ahead.lastIndexOf(' ') + 1 : 0;
    const end = start + (stop ? stop.index + stop[0].length : cut || ahead.length);
    const terms = new Set(tokenize(text.slice(start, end)).filter((term) => wanted.has(term)));
    pieces.push({ start, end, terms });
    start = end;
  }
  return pieces;
}

/** The indexes of the first and last piece of the tightest run with the most worth. */
function bestRun(
  pieces: readonly Piece[],
  weights: ReadonlyMap<string, number>,
  room: number,
): [number, number] {
  const worth = worthWithin(pieces, weights);
  const lastSeen = new Map<string, number>();
  let best = { worth: 0, first: 0, last: 0 };
  pieces.forEach(({ end, terms }, last) => {
    if (terms.size === 0) return;
    for (const term of terms) lastSeen.set(term, last);
    const run = { worth: 0, first: last, last };
    for (const [term, termWorth] of worth) {
      const seen = lastSeen.get(term);
      if (seen === undefined || end - (pieces[seen]?.start ?? 0) > room) continue;
      run.worth += termWorth;
      run.first = Math.min(run.first, seen);
    }
    const isTighter = run.last - run.first < best.last - best.first;
    if (run.worth > best.worth || (run.worth === best.worth && isTighter)) best = run;
  });
  return [best.first, best.last];
}

/** A term that is all over the text says little about where to look. */
function worthWithin(
  pieces: readonly Piece[],
  weights: ReadonlyMap<string, number>,
): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { terms } of pieces)
    for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  return new Map(
    [...counts].map(([term, count]) => [
      term,
      (weights.get(term) ?? 0) * Math.log(1 + pieces.length / count),
    ]),
  );
}

/** Fills the room, twice as fast forwards: an answer tends to follow the words that introduce it. */
function widened(
  pieces: readonly Piece[],
  [first, last]: [number, number],
  room: number,
): Pick<Piece, 'start' | 'end'> {
  const fits = (from: number, to: number): boolean =>
    (pieces[to]?.end ?? Infinity) - (pieces[from]?.start ?? -Infinity) <= room;
  let [from, to] = [first, last];
  for (;;) {
    const mayGoBack = fits(from - 1, to);
    if (fits(from, to + 1) && !(mayGoBack && to - last > 2 * (first - from))) to++;
    else if (mayGoBack) from--;
    else return { start: pieces[from]?.start ?? 0, end: pieces[to]?.end ?? 0 };
  }
}
