import type { Shortened } from '#contracts';
import { type Note, type RunningSummary, summaryWithin, writeSummary } from '#domain';
import type { Entry } from './conversation.js';
import { blockTokens, countTokens } from './tokens.js';
import type { Cut, Window } from './window.js';

const SUMMARY_SHARE: number = 0.45;
const MAX_SUMMARY_TOKENS: number = 4000;

/** Annals' own lines, each list a message. */
export interface Blocks {
  /** What changes least, and so goes first, where a prompt cache can hold it. */
  readonly stable: readonly string[];
  readonly scratchpad: readonly string[];
  /** What bears on the last turn, and so goes just before it. */
  readonly recalled: readonly string[];
}

export const NO_BLOCKS: Blocks = { stable: [], scratchpad: [], recalled: [] };

export interface Packing {
  readonly window: Window;
  readonly blocks: Blocks;
  /** Of the turns before those that were sent. */
  readonly earlier: RunningSummary;
  /** Whether turns take the room that the summary leaves. A compaction leaves it for those to come. */
  readonly fills: boolean;
  /** All the notes that the summary may be made of, once it is known what goes. */
  notesAfter(cut: Cut): Promise<readonly Note[]>;
}

export interface Packed extends Shortened {
  readonly summary: string;
  readonly kept: readonly Entry[];
}

export function fitSummary(summary: RunningSummary, budget: number): RunningSummary {
  return summaryWithin(summary, Math.min(budget, MAX_SUMMARY_TOKENS), countTokens, blockTokens);
}

export function summaryTokens(summary: RunningSummary): number {
  return blockTokens(writeSummary(summary));
}

export function summaryShareOf({ free }: Window): number {
  return Math.min(Math.floor(free * SUMMARY_SHARE), MAX_SUMMARY_TOKENS);
}

/** The blocks must fit in what the window has free. */
export async function pack(packing: Packing): Promise<Packed> {
  const { window, blocks, earlier } = packing;
  const { stable, scratchpad, recalled } = blocks;
  const room = window.free - blockTokens(stable) - blockTokens(scratchpad) - blockTokens(recalled);
  const share = Math.min(room, summaryShareOf(window));

  let summary = fitSummary(earlier, Math.max(share, room - window.tokensOfRest(room)));
  let cut = await window.cut(room - summaryTokens(summary));
  if (cut.dropped.length > 0)
    cut = await window.cut(room - Math.max(share, summaryTokens(summary)));
  const notes = await packing.notesAfter(cut);
  if (cut.dropped.length > 0) {
    summary = fitSummary({ ...earlier, notes }, share);
    if (packing.fills) [cut, summary] = await filled(window, room, cut, summary);
  }

  const { conversation } = window;
  const lines = writeSummary(summary);
  const requestAt = conversation.request?.[0]?.index ?? -1;
  const messagesOf = (entries: readonly Entry[]): unknown[] => entries.map((each) => each.message);
  return {
    messages: [
      ...messagesOf(conversation.systemPrompt),
      ...[stable, lines, scratchpad].flatMap((each) => conversation.blockOf(each)),
      ...messagesOf(cut.kept.filter(({ index }) => index < requestAt)),
      ...conversation.blockOf(recalled),
      ...messagesOf(cut.kept.filter(({ index }) => index >= requestAt)),
    ],
    tokens: window.maxTokens - room + summaryTokens(summary) + cut.tokens,
    summary: lines.join('\n'),
    kept: cut.kept,
  };
}

/** With as many more turns as fit, and without the notes that were taken of those. */
async function filled(
  window: Window,
  room: number,
  cut: Cut,
  summary: RunningSummary,
): Promise<[Cut, RunningSummary]> {
  const longer = await window.cut(room - summaryTokens(summary));
  const kept = new Set(longer.kept.map(({ index }) => index));
  const shorter = { ...summary, notes: summary.notes.filter(({ index = -1 }) => !kept.has(index)) };
  return summaryTokens(shorter) + longer.tokens <= room ? [longer, shorter] : [cut, summary];
}
