import type { Candidate } from '#contracts';
import { annotateDates, codePointBoundary, mayBeEvidence, truncate, type Turn } from '#domain';
import { turnHeading } from '#models';

export interface Case {
  readonly candidate: Candidate;
  /** The turns that it cites, and any around them, in order. */
  readonly turns: readonly Turn[];
}

/** Characters shown on each side of a quotation: what undoes one usually stands close by. */
const MARGIN: number = 600;
const MAX_TEXT: number = 2_000;
const MAX_SOURCES: number = 8;
const TURNS_BEFORE: number = 2;

/** A case as the model sees it, of bounded size however long its messages are. */
export function presentCase({ candidate, turns }: Case): object {
  const { content, subject, type, occurredAt, citations } = candidate;
  const shown = turns.filter(({ origin }) => mayBeEvidence(origin));
  const sources = citations.slice(0, MAX_SOURCES).flatMap(({ messageId, quote }) => {
    const turn = shown.find(({ id }) => id === messageId);
    return turn ? [lineOf(turn, around(truncate(quote, MAX_TEXT), turn.text))] : [];
  });
  const first = shown.findIndex(({ id }) => citations.some(({ messageId }) => messageId === id));
  const before = shown
    .slice(0, Math.max(0, first))
    .slice(-TURNS_BEFORE)
    .map((turn) => lineOf(turn, cut(turn.text, turn.text.length - MARGIN, turn.text.length)));
  return {
    ...(before.length > 0 && { before }),
    sources,
    statement: { content: truncate(content, MAX_TEXT), subject, type, date: occurredAt },
  };
}

function lineOf(turn: Turn, text: string): object {
  return { ...turnHeading(turn), text: annotateDates(text, turn.said) };
}

function around(quote: string, text: string): string {
  if (text.length <= quote.length + 2 * MARGIN) return text;
  const at = text.includes(quote) ? text.indexOf(quote) : looselyFind(quote, text);
  return at < 0 ? quote : cut(text, at - MARGIN, at + quote.length + MARGIN);
}

/** Code accepts a quotation whose case, spacing or punctuation differs, so go by its words. */
function looselyFind(quote: string, text: string): number {
  const words = quote.match(/[\p{L}\p{N}]+/gu)?.slice(0, 12) ?? [];
  return text.search(new RegExp(words.join('[^\\p{L}\\p{N}]{1,8}'), 'iu'));
}

function cut(text: string, from: number, to: number): string {
  const middle = text.slice(
    codePointBoundary(text, Math.max(0, from)),
    codePointBoundary(text, to),
  );
  return `${from > 0 ? '…' : ''}${middle}${to < text.length ? '…' : ''}`;
}
