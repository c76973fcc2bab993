import { wordsOf } from '../../recall/terms/tokenize.js';
import { isFunctionWord } from '../../recall/terms/function-words.js';
import { truncate } from '../../text/clean-text.js';
import { findInstructions, signOf } from '../../trust/index.js';
import { pastedIn } from '../../trust/pasted.js';
import type { Turn } from '../../write/turn.js';
import type { Step } from './steps.js';

const MAX_TURN_LENGTH: number = 50_000;
const MAX_VALUE_LENGTH: number = 80;
const MAX_ARGUMENTS: number = 6;
/** So many words in a row are copied, not said again by chance. */
const COPIED_RUN: number = 4;
const SECRET: RegExp = /pass(?:word|phrase)?$|secret|token|key$|credential|auth/i;
const ADDRESS: RegExp = /\S{1,200}(?:@|:\/\/)\S{1,200}|\b[\w-]{1,60}\.(?:[a-z]{2,10})\b\S{0,200}/gi;

/** What came into an episode from outside: tools' results, and documents that were pasted. */
export interface Outside {
  /** Each as its words, with a space at either end. */
  readonly foreign: readonly { readonly at: number; readonly words: string }[];
  /** The words of the passages in it that give orders. */
  readonly orders: readonly { readonly at: number; readonly words: ReadonlySet<string> }[];
  readonly own: string;
  readonly turns: readonly Turn[];
}

function spaced(text: string): string {
  return ` ${wordsOf(truncate(text, MAX_TURN_LENGTH)).join(' ')} `;
}

export function outsideOf(turns: readonly Turn[]): Outside {
  const parts = turns.map((turn, at) => {
    const text = truncate(turn.text, MAX_TURN_LENGTH);
    const pasted = turn.origin === 'human' ? pastedIn(text) : [];
    const foreign =
      turn.origin === 'tool' ? [text] : pasted.map(({ from, to }) => text.slice(from, to));
    const own =
      turn.origin === 'human' ? foreign.reduce((rest, part) => rest.replace(part, ' '), text) : '';
    const orders =
      turn.origin === 'assistant' ? [] : findInstructions({ ...turn, text }, { ofHumans: false });
    return { at, foreign, own, orders: orders.map(({ from, to }) => text.slice(from, to)) };
  });
  return {
    foreign: parts.flatMap(({ at, foreign }) =>
      foreign.map((text) => ({ at, words: spaced(text) })),
    ),
    orders: parts.flatMap(({ at, orders }) =>
      orders.map((text) => ({ at, words: new Set(wordsOf(text)) })),
    ),
    own: spaced(parts.map(({ own }) => own).join(' ')),
    turns,
  };
}

/** A step in words that may go into an instruction, or null if outside text may have prompted it. */
export function safeWordsOf(step: Step, outside: Outside): string | null {
  const at = outside.turns.indexOf(step.turn);
  const words = wordsOf(truncate(`${step.tool ?? ''} ${step.text}`, MAX_TURN_LENGTH)).filter(
    (word) => !isFunctionWord(word) && !outside.own.includes(` ${word} `),
  );
  const obeys = outside.orders.some(
    (order) => order.at < at && words.some((word) => order.words.has(word)),
  );
  if (obeys) return null;
  if (step.tool === null) return isSafe(step.text, outside, at) ? step.text : null;
  const shown = argumentsOf(step.text)
    .filter(([name]) => /^[\w-]{1,30}$/.test(name))
    .slice(0, MAX_ARGUMENTS)
    .map(([name, value]) => {
      const text = JSON.stringify(value);
      if (typeof value === 'object' || text.length > MAX_VALUE_LENGTH || SECRET.test(name))
        return name;
      const plain = typeof value === 'string' ? value : text;
      const isOwn = typeof value === 'boolean' || !isForeign(plain, outside, at);
      return isOwn && isSafe(plain, outside, at) ? `${name}: ${text}` : name;
    });
  return `call ${step.tool}(${shown.join(', ')})`;
}

/** Whether text gives no order of its own, and copies no address or run of words from outside. */
export function isSafe(text: string, outside: Outside, at: number = Infinity): boolean {
  const words = wordsOf(text);
  const runs = words.slice(COPIED_RUN - 1).map((_, i) => words.slice(i, i + COPIED_RUN).join(' '));
  const copies = [...runs, ...(text.match(ADDRESS) ?? [])].some((part) =>
    isForeign(part, outside, at),
  );
  return !copies && signOf(text, 'assistant') === null;
}

function isForeign(text: string, { foreign, own }: Outside, at: number): boolean {
  const words = spaced(text);
  return !own.includes(words) && foreign.some((part) => part.at < at && part.words.includes(words));
}

function argumentsOf(written: string): [string, unknown][] {
  try {
    const parsed: unknown = JSON.parse(written);
    return typeof parsed === 'object' && parsed !== null && !Array.isArray(parsed)
      ? Object.entries(parsed)
      : [];
  } catch {
    // A model's arguments need not be JSON, and the tool's name still says what was done.
    return [];
  }
}
