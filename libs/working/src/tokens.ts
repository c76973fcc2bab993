import { countTokens as countExactly } from 'gpt-tokenizer';
import { wrapInjected } from '#transcripts';

/** A message's role, and the marks that a chat template puts around it. */
export const MESSAGE_TOKENS: number = 4;

const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };
/** The tokenizer takes quadratic time over a run with no break, so a long one is counted in pieces. */
const LONG_RUN: RegExp = /(?<!\S)\S{500,}|(?<!\s)\s{500,}/g;
const PIECE: RegExp = /.{1,500}/gsu;

/** By `o200k_base`. Exact, but for a token more at each place where a long run was cut. */
export function countTokens(text: string): number {
  let [tokens, done] = [0, 0];
  for (const { 0: run, index } of text.matchAll(LONG_RUN)) {
    for (const piece of [text.slice(done, index), ...(run.match(PIECE) ?? [])])
      tokens += countExactly(piece, AS_PLAIN_TEXT) + 1;
    done = index + run.length;
  }
  return tokens + countExactly(text.slice(done), AS_PLAIN_TEXT);
}

/** Of the message that these lines make. No lines make no message. */
export function blockTokens(lines: readonly string[]): number {
  return lines.length === 0 ? 0 : MESSAGE_TOKENS + countTokens(wrapInjected(lines));
}
