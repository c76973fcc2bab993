import type { Format, FormatName } from '#contracts';
import { readSummary, type RunningSummary, unitsOf } from '#domain';
import { type Limits, Refusal } from '#http';
import {
  detectFormat,
  type Outline,
  outlineMessages,
  textMessage,
  withoutInjected,
  wrapInjected,
} from '#transcripts';
import { countTokens, MESSAGE_TOKENS } from './tokens.js';

/** About what the vendors charge for a picture. A long file costs more, and cannot be counted here. */
const UNREAD_TOKENS: number = 800;

export interface Entry extends Outline {
  /** Its place among the messages as they were sent. */
  readonly index: number;
  readonly message: unknown;
}

/** Messages that stay or go together. */
export type Unit = readonly Entry[];

/** The messages of a request, without the blocks that Annals put among them before. */
export class Conversation {
  readonly format: Format;
  /** As they were sent, blocks and all. */
  readonly sent: readonly Entry[];
  readonly entries: readonly Entry[];
  readonly systemPrompt: readonly Entry[];
  /** All the rest. */
  readonly units: readonly Unit[];
  /** The unit with the last thing that a person said. */
  readonly request: Unit | undefined;
  private readonly sizes = new WeakMap<Entry, number>();

  constructor(
    readonly messages: readonly unknown[],
    readonly named?: FormatName,
  ) {
    this.sent = entriesOf(messages, named);
    this.format = detectFormat(messages, named);
    const own = this.sent.some((entry) => entry.injected !== '' && !isBlock(entry))
      ? entriesOf(this.sent.map(ownPartOf), named)
      : this.sent;
    this.entries = own.filter((entry) => !isBlock(entry));
    const talkAt = this.entries.findIndex(({ role }) => role !== 'system' && role !== null);
    const opening = talkAt < 0 ? this.entries : this.entries.slice(0, talkAt);
    this.systemPrompt = opening.filter(({ role }) => role === 'system');
    const prompt = new Set(this.systemPrompt);
    this.units = unitsAmong(this.entries.filter((entry) => !prompt.has(entry)));
    this.request = this.units.findLast((unit) => unit.some(isRequest));
  }

  /** Refuses what is past a limit. */
  static within(limits: Limits, messages: readonly unknown[], named?: FormatName): Conversation {
    limits.messageCount(messages.length);
    const conversation = new Conversation(messages, named);
    for (const { index, text } of conversation.sent)
      limits.message(`messages[${index}].content`, [text]);
    if (conversation.entries.length > 0) return conversation;
    const message = 'has only blocks that Annals wrote. Send the turns too';
    throw Refusal.ofFields(400, { field: 'messages', message });
  }

  /** The last that is part of the talk, with whatever follows it. */
  get lastUnits(): readonly Unit[] {
    const at = this.units.findLastIndex((unit) => unit.some(({ role }) => role !== null));
    return at < 0 ? this.units.slice(-1) : this.units.slice(at);
  }

  /** Whether it does as it was sent. It counts no further than it must. */
  fitsIn(budget: number): boolean {
    let tokens = 0;
    return this.sent.every((entry) => (tokens += this.tokensOf([entry])) <= budget);
  }

  tokensOf(entries: readonly Entry[]): number {
    let tokens = 0;
    for (const entry of entries) {
      const size = this.sizes.get(entry) ?? sizeOf(entry);
      this.sizes.set(entry, size);
      tokens += size;
    }
    return tokens;
  }

  /** The entry as it would be with another message in its place. */
  rewritten(entry: Entry, message: unknown): Entry {
    return { ...(entriesOf([message], this.named)[0] ?? entry), index: entry.index };
  }

  /** In the user's role, which every format allows anywhere, and which lends data no authority. */
  blockOf(lines: readonly string[]): unknown[] {
    if (lines.length === 0) return [];
    return [textMessage(this.format, 'user', wrapInjected(lines), this.messages[0])];
  }
}

/** The summaries that have come back among some messages, as one. */
export function summaryIn(entries: readonly Entry[]): RunningSummary | null {
  const found = entries.flatMap(({ injected }) => readSummary(injected) ?? []);
  return found[0] ? { ...found[0], notes: found.flatMap(({ notes }) => notes) } : null;
}

export function isRequest({ role, parts, calls, results, injected, unread }: Entry): boolean {
  if (parts.some(({ origin }) => origin === 'human')) return true;
  // A picture with no words is a request too.
  const isBare = calls.length + results.length === 0 && injected === '';
  return role === 'user' && isBare && unread > 0;
}

export function isBlock({ injected, parts, results, unread }: Entry): boolean {
  return injected !== '' && parts.length + results.length + unread === 0;
}

export function unitsAmong(entries: readonly Entry[]): Unit[] {
  const tied = entries.map((entry) => ({
    ...entry,
    entry,
    needsNext: entry.needsNext || isOnlyReasoning(entry),
  }));
  return unitsOf(tied).map((unit) => unit.map(({ entry }) => entry));
}

function isOnlyReasoning({ parts }: Entry): boolean {
  return parts.length > 0 && parts.every(({ origin }) => origin === 'reasoning');
}

/** A digest is a block too, and stays. */
function ownPartOf(entry: Entry): unknown {
  const isMixed = entry.injected !== '' && !isBlock(entry) && entry.results.length === 0;
  return isMixed ? withoutInjected(entry.message) : entry.message;
}

function entriesOf(messages: readonly unknown[], named: FormatName | undefined): Entry[] {
  const { outlines } = outlineMessages(messages, named);
  return outlines.map((outline, index) => ({ ...outline, index, message: messages[index] }));
}

function sizeOf({ role, message, text, name, calls, results, unread }: Entry): number {
  // Of an item that is not understood, a model may be shown anything.
  if (role === null) return MESSAGE_TOKENS + countTokens(JSON.stringify(message));
  const labels = [name ?? '', ...[...calls, ...results].map(({ id }) => id)];
  const labelled = labels.reduce((sum, label) => sum + countTokens(label), 0);
  return MESSAGE_TOKENS + countTokens(text) + labelled + unread * UNREAD_TOKENS;
}
