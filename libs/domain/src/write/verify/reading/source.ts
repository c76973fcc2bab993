import { isHuman, mayBeEvidence } from '../../turn.js';
import type { Turn } from '../../turn.js';
import type { Range } from './find-quote.js';
import { pastedFrom, quotationsIn } from './mood.js';
import { castOf } from './people.js';
import { readSentences } from './sentences.js';
import type { Sentence } from './sentences.js';
import { isEnglish } from './words.js';
import type { Word } from './words.js';

/** A quotation, found in its turn. */
export interface Cited extends Range {
  readonly turn: Turn;
}

/** A sentence of the conversation, and how near it lies to what was quoted. */
export interface Passage extends Sentence {
  readonly turn: Turn;
  readonly text: string;
  /** Its words that lie inside a quotation. A passage with none is only context. */
  readonly quoted: ReadonlySet<Word>;
}

/** How much is read on either side of a quotation, and from the end of each turn before it. */
const CONTEXT = 500;
const EARLIER_TURNS = 3;
const LONGEST_QUOTE = 4000;
const HEAD = 2000;

/** Of a very long quotation, only the stretch with most of the candidate's words is read. */
function narrowed(cited: Cited, content: string): Cited {
  const length = LONGEST_QUOTE;
  if (cited.end - cited.start <= length) return cited;
  const wanted = [
    ...new Set(content.toLowerCase().match(/[\p{L}\p{N}]{2,5}(?<![\p{L}\p{N}]{6})/gu)),
  ].slice(0, 24);
  let [best, most] = [cited.start, 0];
  for (let start = cited.start; start < cited.end; start += length / 2) {
    const stretch = cited.turn.text.slice(start, start + length).toLowerCase();
    const found = wanted.filter((word) => stretch.includes(word)).length;
    if (found > most) [best, most] = [start, found];
  }
  return { ...cited, start: best, end: Math.min(cited.end, best + length) };
}

function readWindow(
  turn: Turn,
  turns: readonly Turn[],
  window: Range,
  quotes: readonly Range[],
  beside: string,
): Passage[] {
  const offset = Math.max(0, window.start);
  const text = turn.text.slice(offset, window.end);
  const english = isEnglish(text, beside);
  const voice = {
    cast: castOf(turn, turns),
    said: turn.said,
    english,
    inCandidate: false,
  };
  const pasted = Math.min(pastedFrom(turn.text.slice(0, HEAD)) - offset, pastedFrom(text));
  const others =
    turn.origin === 'remembered' ? [] : [...quotationsIn(text), { start: pasted, end: Infinity }];
  const lies = (index: number, ranges: readonly Range[]): boolean =>
    ranges.some(({ start, end }) => index >= start && index < end);
  return readSentences(text, voice).map((sentence) => {
    for (const word of sentence.words) if (lies(word.index, others)) word.mood = 'quoted';
    const quoted = sentence.words.filter(
      ({ index, text: word }) =>
        lies(offset + index, quotes) || lies(offset + index + word.length - 1, quotes),
    );
    return {
      ...sentence,
      turn,
      text: text.slice(sentence.start, sentence.end),
      quoted: new Set(quoted),
    };
  });
}

/** The stretches around a turn's quotations, joined where they meet. */
function windowsAround(quotes: readonly Range[]): Range[] {
  const windows: Range[] = [];
  for (const { start, end } of quotes.toSorted((a, b) => a.start - b.start)) {
    const met = (windows.at(-1)?.end ?? -Infinity) >= start - CONTEXT ? windows.pop() : undefined;
    windows.push({
      start: met?.start ?? start - CONTEXT,
      end: Math.max(met?.end ?? 0, end + CONTEXT),
    });
  }
  return windows;
}

/** The cited sentences and their context, in order. The cost does not grow with a message's length. */
export function readSource(
  citations: readonly Cited[],
  turns: readonly Turn[],
  content: string,
): Passage[] {
  const cited = citations.map((citation) => narrowed(citation, content));
  const isCited = (turn: Turn): boolean => cited.some((citation) => citation.turn === turn);
  return turns.flatMap((turn, at) => {
    const quotes = cited.filter((citation) => citation.turn === turn);
    if (quotes.length > 0)
      return windowsAround(quotes).flatMap((window) =>
        readWindow(turn, turns, window, quotes, content),
      );
    const leadsUp = turns.slice(at + 1, at + 1 + EARLIER_TURNS).some(isCited);
    if (!leadsUp || !mayBeEvidence(turn.origin)) return [];
    return readWindow(
      turn,
      turns,
      { start: turn.text.length - CONTEXT, end: turn.text.length },
      [],
      content,
    );
  });
}

export function isSpokenByHuman({ turn }: Passage): boolean {
  return isHuman(turn.origin);
}
