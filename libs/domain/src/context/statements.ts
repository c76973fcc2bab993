import type { PartOrigin } from '#contracts';
import { codePointBoundary, truncate } from '../text/clean-text.js';
import type { Stretch } from '../trust/stretch.js';
import { sentencesOf } from '../write/grammar/sentences.js';
import { kindUnder } from './cues.js';
import type { NoteKind } from './note.js';

/** A sentence that could become a note. */
export interface Statement extends Stretch {
  readonly text: string;
  /** What the heading of its list makes it. */
  readonly listedAs: NoteKind | null;
}

const MAX_LENGTH: number = 320;
/** A tool says how it went in its first words, and the rest is data. */
const READ: Partial<Record<PartOrigin, { characters: number; statements: number }>> = {
  human: { characters: 20_000, statements: 150 },
  summary: { characters: 20_000, statements: 150 },
  system: { characters: 4000, statements: 20 },
  assistant: { characters: 6000, statements: 40 },
  tool: { characters: 1000, statements: 2 },
};
const BULLET: RegExp = /^\s*(?:[-*•]|\d{1,2}[.)])\s+(?:\[ \]\s+)?/;
const HEADING: RegExp = /^\s*(?:#{1,6} .{1,80}|.{1,80}:\**)\s*$/;

/** The same text always gives the same statements. Code, and a model's reasoning, give none. */
export function statementsOf({ origin, text }: { origin: PartOrigin; text: string }): Statement[] {
  const limit = READ[origin];
  if (!limit) return [];
  const statements: Statement[] = [];
  let heading: NoteKind | null = null;
  let isCode = false;
  for (const { 0: line, index } of truncate(text, limit.characters).matchAll(/[^\n]+/g)) {
    const isFence = /^\s*```[^`]*$/.test(line);
    if (isFence) isCode = !isCode;
    if (isFence || isCode) continue;
    const bullet = BULLET.exec(line)?.[0].length ?? 0;
    if (bullet === 0) heading = HEADING.test(line) ? kindUnder(line) : null;
    for (const sentence of sentencesOf(line.slice(bullet)))
      for (const piece of piecesOf(sentence.text, index + bullet + sentence.start))
        statements.push({ ...piece, listedAs: bullet > 0 ? heading : null });
  }
  return statements.filter((each) => /[\p{L}\p{N}]/u.test(each.text)).slice(0, limit.statements);
}

/** A run-on is parted at a comma, or else at a space. */
function piecesOf(sentence: string, from: number): Omit<Statement, 'listedAs'>[] {
  if (sentence.length <= MAX_LENGTH) return [{ text: sentence, from, to: from + sentence.length }];
  const head = sentence.slice(0, MAX_LENGTH);
  const end =
    [/^.{100,}[,;，；](?!\d)/s, /^.{100,} /s]
      .map((cut) => cut.exec(head)?.[0].length)
      .find(Boolean) ?? codePointBoundary(sentence, MAX_LENGTH);
  const rest = sentence.slice(end).trimStart();
  return [
    { text: sentence.slice(0, end).trimEnd(), from, to: from + end },
    ...piecesOf(rest, from + sentence.length - rest.length),
  ];
}
