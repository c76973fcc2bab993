import type { Moment } from '#contracts';
import { formatMoment } from '#domain';
import { readerFor } from '../formats/detect.js';
import { TranscriptError } from '../transcript.js';
import { checkedEntry } from './checked-entry.js';
import { type Conversation, type Entry, type FileOptions } from './entry.js';
import { Calendar } from './written-time.js';

/** A message of a table or of a plain transcript, as it was written. Empty stands for not given. */
export interface Row {
  readonly place: string;
  readonly text: string;
  readonly role?: string;
  readonly name?: string;
  readonly time?: string;
  readonly session?: string;
  readonly id?: string;
}

const LABELS: readonly (readonly [RegExp, string])[] = [
  [/^(?:user|human|you|me|customer|client)$/i, 'user'],
  [/^(?:assistant|ai|bot|chatbot|chatgpt|gpt(?:-?\d\S*)?|ai assistant)$/i, 'assistant'],
  [/^(?:system|developer)$/i, 'system'],
  [/^(?:tool|function)$/i, 'tool'],
];
/** These may be people too, so they are the assistant only opposite a "User" or the like. */
const MAYBE_ASSISTANT = /^(?:claude|gemini|copilot|agent|model)$/i;

/** The role that a label stands for, or null for somebody's name. */
export function roleOf(label: string, options: FileOptions, hasUser: boolean): string | null {
  if (options.assistant?.some((name) => name.toLowerCase() === label.toLowerCase()))
    return 'assistant';
  const [, role] = LABELS.find(([pattern]) => pattern.test(label)) ?? [];
  return role ?? (hasUser && MAYBE_ASSISTANT.test(label) ? 'assistant' : null);
}

function voiceOf(row: Row, options: FileOptions, hasUser: boolean): object {
  const { role: label, name } = row;
  const role = roleOf(label || name || 'user', options, hasUser || Boolean(label));
  if (!label) return role ? { role } : { role: 'user', name };
  if (role) return { role, ...(name && !roleOf(name, {}, false) && { name }) };
  if (options.assistant) return { role: 'user', name: name || label };
  throw new TranscriptError(
    row.place,
    `has the role ${JSON.stringify(label.slice(0, 40))}, which is not known. Name the assistant with --assistant, and all others are taken for people; or give --column name=HEADING if the column holds names.`,
  );
}

/** A message is known by its words and time, so a second "ok" within the minute gets a millisecond. */
class Repeats {
  private at = NaN;
  private readonly counts = new Map<string, number>();

  apart(said: Moment, { role, name, text }: Row): Moment {
    if (said.at !== this.at) this.counts.clear();
    this.at = said.at;
    const key = JSON.stringify([role, name, text]);
    const earlier = this.counts.get(key) ?? 0;
    this.counts.set(key, earlier + 1);
    return { ...said, at: said.at + earlier };
  }
}

export async function* readRows(
  rows: () => AsyncIterable<Row>,
  options: FileOptions,
): AsyncGenerator<Entry> {
  const calendar = new Calendar(options);
  let hasUser = false;
  for await (const { time, name, place } of rows()) {
    if (time) calendar.learn(time, place);
    hasUser ||= roleOf(name ?? '', options, false) === 'user';
  }
  const read = readerFor([], 'chat-completions');
  const sessions = new Map<string, { conversation: Conversation; repeats: Repeats }>();
  let hasNoDay = false;
  for await (const row of rows()) {
    const { session: sessionId = '', time, id, place } = row;
    const session = sessions.get(sessionId) ?? {
      conversation: sessionId ? { sessionId } : {},
      repeats: new Repeats(),
    };
    sessions.set(sessionId, session);
    const said = time ? calendar.read(time, place) : null;
    hasNoDay ||= Boolean(time) && !said;
    const value = {
      ...voiceOf(row, options, hasUser),
      content: row.text,
      ...(id && { id }),
      ...(said && { timestamp: formatMoment(id ? said : session.repeats.apart(said, row)) }),
    };
    yield checkedEntry(session.conversation, { value, field: place }, read);
  }
  if (hasNoDay) options.note?.('Times with no date are left out. --timestamp dates such messages.');
}
