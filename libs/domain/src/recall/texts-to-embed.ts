import type { MemoryType } from '#contracts';
import { codePointBoundary, truncate } from '../text/clean-text.js';
import { isHuman, type Turn } from '../write/turn.js';

/** About what a small sentence embedder reads well. */
const PIECE_LENGTH = 600;
const MAX_PIECES = 4;
const LEAD_IN_LENGTH = 120;
/** Below this a reply ("The blue one") means little without the turn before it. */
const SHORT_REPLY_LENGTH = 60;
const MAX_MACHINE_TURN_LENGTH = 400;

/** Long assistant and tool turns get none: they are most of the cost, and text search finds them. */
export function textsToEmbedForMessage(turn: Turn, previous: Turn | null): string[] {
  const text = turn.text.trim();
  if (text === '') return [];
  if (!isHuman(turn.origin)) return text.length <= MAX_MACHINE_TURN_LENGTH ? [text] : [];
  if (text.length > PIECE_LENGTH) return piecesOf(text);
  return [previous && repliesTo(turn, previous) ? `${endOf(previous.text)}\n${text}` : text];
}

export function textsToEmbedForMemory(memory: {
  readonly content: string;
  readonly type: MemoryType;
  readonly questions: readonly string[];
}): string[] {
  if (memory.type === 'task') return [];
  const text = [memory.content, ...memory.questions].join('\n').trim();
  return text === '' ? [] : [truncate(text, 2 * PIECE_LENGTH)];
}

function repliesTo(turn: Turn, previous: Turn): boolean {
  if (isHuman(previous.origin)) return previous.speaker !== turn.speaker;
  return (
    previous.origin === 'assistant' &&
    turn.text.length < SHORT_REPLY_LENGTH &&
    /[?？؟]/.test(endOf(previous.text))
  );
}

function endOf(text: string): string {
  if (text.length <= LEAD_IN_LENGTH) return text;
  const end = text.slice(codePointBoundary(text, text.length - LEAD_IN_LENGTH));
  return end.slice(end.indexOf(' ') + 1);
}

/** Spread evenly from the start to the end, where a writer's own words frame what they pasted. */
function piecesOf(text: string): string[] {
  const count = Math.min(MAX_PIECES, Math.ceil(text.length / PIECE_LENGTH));
  const length = Math.min(PIECE_LENGTH, Math.ceil(text.length / count));
  return Array.from({ length: count }, (_, index) => {
    const start = Math.round((index * (text.length - length)) / (count - 1));
    return text.slice(codePointBoundary(text, start), codePointBoundary(text, start + length));
  });
}
