import type { Format, FormatName } from '#contracts';
import { stripInjected } from '#wire';
import { openEnvelope } from './envelopes/open.js';
import { detectFormat, readerFor, READERS } from './formats/detect.js';
import { type Turn, UnknownRoleError } from './formats/reader.js';
import { isList, isObject, stringOr } from './json-value.js';
import { type Answer, settleParts } from './parts.js';
import { type Part, TranscriptError } from './transcript.js';

export interface ToolCall {
  /** The format's own, or one made of its place where the format has none. */
  readonly id: string;
  readonly name: string;
  readonly arguments: string;
}

export interface ToolResult {
  /** Of the call that it answers, which may not be among the messages. */
  readonly id: string;
  readonly name: string | null;
  readonly text: string;
  /** As the format marks it. Chat Completions has no such mark. */
  readonly isError: boolean;
}

/** What working memory must know of one message in order to keep it, drop it or shorten it. */
export interface Outline {
  /** Null for an item that is no part of the talk, or whose role is not known. */
  readonly role: 'system' | 'user' | 'assistant' | 'tool' | null;
  /** As ingest reads them: calls and results included, and injected text left out. */
  readonly parts: readonly Part[];
  /** All that a model would read of it, injected text included. */
  readonly text: string;
  /** The user's or the system's text, if it holds a block of Annals' own. A tool's cannot vouch for one. */
  readonly injected: string;
  readonly name: string | null;
  /** How many pictures, files and other parts with no text it has. */
  readonly unread: number;
  readonly calls: readonly ToolCall[];
  readonly results: readonly ToolResult[];
  /** Reasoning that is an item of its own, which the vendor refuses without the item after it. */
  readonly needsNext: boolean;
  /** A copy of the message with other texts for some of its results, by their ids. */
  withResults(texts: ReadonlyMap<string, string>): unknown;
}

const ROLES: ReadonlyMap<unknown, Outline['role']> = new Map([
  ['system', 'system'],
  ['developer', 'system'],
  ['user', 'user'],
  ['assistant', 'assistant'],
  ['tool', 'tool'],
  ['function', 'tool'],
]);

/** One outline for each message, in order. */
export function outlineMessages(
  messages: readonly unknown[],
  named?: FormatName,
): { format: Format; outlines: Outline[] } {
  const read = readerFor(messages, named);
  const calls = new OpenCalls();
  const outlines = messages.map((message, index) => {
    const field = `messages[${index}]`;
    if (openEnvelope(message, field))
      throw new TranscriptError(
        field,
        'holds a whole conversation. Send its messages as the list.',
      );
    try {
      return outlineOf(message, read(message, field), calls);
    } catch (error) {
      if (error instanceof UnknownRoleError) return outlineOf(message, null, calls);
      throw error;
    }
  });
  return { format: detectFormat(messages, named), outlines };
}

/** Pairs results with calls: by id, or else with the oldest unanswered call of that name. */
class OpenCalls {
  private readonly open = new Map<string, string>();
  private made = 0;

  call(id: string | null, name: string): string {
    const known = id ?? `#${++this.made}`;
    this.open.set(known, name);
    return known;
  }

  answer({ id, name }: Answer): { id: string; name: string | null } {
    const known = id ?? this.oldest(name) ?? `#${++this.made}`;
    const called = this.open.get(known);
    this.open.delete(known);
    return { id: known, name: name ?? called ?? null };
  }

  private oldest(name: string | null): string | undefined {
    for (const [id, called] of this.open) if (name === null || called === name) return id;
    return undefined;
  }
}

function outlineOf(message: unknown, turn: Turn | null, open: OpenCalls): Outline {
  const raw = (turn?.parts ?? []).filter((part) => part !== null);
  const calls: ToolCall[] = [];
  const answers: { answer: Answer; result: ToolResult }[] = [];
  for (const { call, answer, text } of raw) {
    if (call) calls.push({ ...call, id: open.call(call.id, call.name) });
    if (answer)
      answers.push({ answer, result: { ...open.answer(answer), text, isError: answer.isError } });
  }
  const own = raw
    .flatMap(({ origin, text }) => (origin === 'human' || origin === 'system' ? text : []))
    .join('\n');
  return {
    role: ROLES.get(turn?.role) ?? null,
    parts: settleParts(raw),
    text: raw.map(({ text }) => text).join('\n'),
    injected: stripInjected(own) === own ? '' : own,
    name: stringOr(turn?.name),
    unread: (turn?.parts.length ?? 0) - raw.length,
    calls,
    results: answers.map(({ result }) => result),
    needsNext: isObject(message) && (message.type === 'reasoning' || message.type === 'thought'),
    withResults(texts) {
      const changes = new Map<unknown, object>();
      for (const { answer, result } of answers) {
        const text = texts.get(result.id);
        if (text !== undefined) changes.set(answer.holder, answer.fieldsFor(text));
      }
      return copy(message, (value) => changes.get(value));
    },
  };
}

function copy(value: unknown, changeOf: (value: unknown) => object | undefined): unknown {
  if (isList(value)) return value.map((each) => copy(each, changeOf));
  if (!isObject(value)) return value;
  const fields = Object.entries(value).map(([key, each]) => [key, copy(each, changeOf)] as const);
  return { ...Object.fromEntries(fields), ...changeOf(value) };
}

/** A copy of a message of any format without the blocks that Annals injected into its strings. */
export function withoutInjected(value: unknown): unknown {
  if (typeof value === 'string') return stripInjected(value);
  // Vendors refuse a text part that is empty.
  if (isList(value)) return value.filter((part) => !isWhollyInjected(part)).map(withoutInjected);
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [key, withoutInjected(each)]),
  );
}

function isWhollyInjected(part: unknown): boolean {
  const text = isObject(part) && !('role' in part) ? (part.text ?? part.content) : null;
  return typeof text === 'string' && text.trim() !== '' && stripInjected(text).trim() === '';
}

/**
 * A message of plain text, in the wrapper and the version of `like`, another of the list. Where the
 * format has no system role among its messages, it is the user's.
 */
export function textMessage(
  format: Format,
  role: 'system' | 'user',
  text: string,
  like?: unknown,
): unknown {
  return READERS[format].write(role, text, like);
}
