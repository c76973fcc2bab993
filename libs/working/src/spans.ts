import type { Shortened } from '#contracts';
import { type RunningSummary, writeSummary } from '#domain';
import { type Conversation, type Entry, isBlock, isRequest, unitsAmong } from './conversation.js';
import { fitSummary, summaryTokens } from './pack.js';

const SPAN_SHARE: number = 1 / 3;
const LEAST_SUMMARY_TOKENS: number = 120;

/** The messages that may go, in the runs that go whole: all but the system prompt and the last turn. */
function looseUnitsOf({ sent, systemPrompt, request, lastUnits }: Conversation): Entry[][] {
  const held = new Set([systemPrompt, request ?? [], ...lastUnits].flat().map((e) => e.index));
  return unitsAmong(sent)
    .filter((unit) => !unit.some(({ index }) => held.has(index)))
    .map((unit) => [...unit]);
}

/** A span, widened so that it parts no call from its result. */
export function spanOf(conversation: Conversation, from: number, to: number): Entry[] {
  return looseUnitsOf(conversation)
    .filter((unit) => unit.some(({ index }) => from <= index && index <= to))
    .flat();
}

/** With a summary in place of the span, unless that would be no shorter. */
export function withSpanSummarised(
  conversation: Conversation,
  span: readonly Entry[],
  whole: RunningSummary,
): Shortened {
  const size = conversation.tokensOf(span);
  const budget = Math.min(size - 1, Math.max(LEAST_SUMMARY_TOKENS, size * SPAN_SHARE));
  const summary = fitSummary(whole, budget);
  if (summary.notes.length === 0 && size <= LEAST_SUMMARY_TOKENS) return without(conversation, []);
  const { messages, tokens } = without(conversation, span);
  const block = conversation.blockOf(writeSummary(summary));
  return {
    messages: messages.toSpliced(span[0]?.index ?? 0, 0, ...block),
    tokens: tokens + summaryTokens(summary),
  };
}

/** What a person said with all that answered it. The steps since the last such turn each stand alone. */
export function exchangesOf(conversation: Conversation): Entry[][] {
  const requestAt = conversation.request?.[0]?.index ?? -1;
  const exchanges: Entry[][] = [];
  for (const unit of looseUnitsOf(conversation).filter((each) => !each.every(isBlock))) {
    const [first] = unit;
    const open = first && first.index < requestAt && !isRequest(first) && exchanges.at(-1);
    if (open) open.push(...unit);
    else exchanges.push(unit);
  }
  return exchanges;
}

export function without(conversation: Conversation, going: readonly Entry[]): Shortened {
  const gone = new Set(going);
  const kept = conversation.sent.filter((entry) => !gone.has(entry));
  return { messages: kept.map(({ message }) => message), tokens: conversation.tokensOf(kept) };
}
