import type { FormatName } from '#contracts';
import { identify } from '#domain';
import { CallJoiner, type Item } from './envelopes/envelope.js';
import { openEnvelope } from './envelopes/open.js';
import { claudeCode } from './formats/claude-code.js';
import { SessionTree } from './formats/claude-code-tree.js';
import { readerFor, type TurnReader } from './formats/detect.js';
import { UnknownRoleError } from './formats/reader.js';
import { readId, readName } from './identifiers.js';
import { isDigest } from './is-digest.js';
import { isObject, type JsonObject } from './json-value.js';
import { settleParts } from './parts.js';
import { readTimestamp } from './timestamp.js';
import type { ReadMessage, Transcript } from './transcript.js';

/** How far back a call's history is looked for among the calls before it in one request. */
const HISTORY: number = 2000;

/**
 * Reads messages of any format, or the requests, spans and exports that hold them. One with an
 * unknown role is skipped and counted, unless `unknownRoles` says otherwise or no other can be read.
 */
export function readMessages(
  messages: readonly unknown[],
  unknownRoles: 'skip' | 'refuse' = 'skip',
  format?: FormatName,
): Transcript {
  const joiner = new CallJoiner();
  const envelopes = messages.flatMap((value, index) => {
    const field = `messages[${index}]`;
    const opened = openEnvelope(value, field) ?? [{ items: [{ value, field }] }];
    return [
      ...opened.flatMap((envelope) => joiner.add(envelope)),
      ...(index === messages.length - 1 ? joiner.end() : []),
    ].map((envelope) => ({ ...envelope, index }));
  });
  const items = envelopes.flatMap((envelope) => envelope.items);
  const read = readerFor(
    items.map(({ value }) => value),
    format,
  );
  const dead = deadLines(items);

  let unknownRole: UnknownRoleError | undefined;
  const transcript: Transcript = { messages: [], skipped: 0 };
  for (const { items: own, index, said, withheld = 0, isCall } of envelopes) {
    transcript.skipped += withheld;
    const found = own.flatMap((item): ReadMessage[] => {
      try {
        const { message, skipped } = dead.has(item) ? NOTHING : readItem(item, read);
        transcript.skipped += skipped;
        return message ? [{ index, ...message, ...(said && { carried: said }) }] : [];
      } catch (error) {
        if (!(error instanceof UnknownRoleError)) throw error;
        unknownRole ??= error;
        transcript.skipped++;
        return [];
      }
    });
    for (const message of isCall ? beyond(transcript.messages.slice(-HISTORY), found) : found)
      transcript.messages.push(message);
  }
  if (unknownRole && (unknownRoles === 'refuse' || transcript.messages.length === 0))
    throw unknownRole;
  return transcript;
}

interface Outcome {
  readonly message: Omit<ReadMessage, 'index'> | null;
  readonly skipped: number;
}
const NOTHING: Outcome = { message: null, skipped: 1 };

export function readItem({ value, field }: Item, read: TurnReader): Outcome {
  const turn = read(value, field);
  if (!turn) return NOTHING;
  const [timeField, time] = turn.time ?? ['timestamp', null];
  const id = readId(turn.id, `${field}.id`);
  const speaker = readName(turn.name, `${field}.name`);
  const said = readTimestamp(time, `${field}.${timeField}`);
  // With a digest it is Annals' own copy of a message, and would pass for a new one or a revision.
  const isCopy = turn.parts.some((part) => part?.answer && isDigest(part.text));
  const parts = settleParts(turn.parts).filter(({ origin }) => !isCopy || origin === 'human');
  const unreadable = turn.parts.filter((part) => part === null).length;
  if (parts.length === 0) return { message: null, skipped: Math.max(1, unreadable) };
  return { message: { id, role: turn.role, speaker, said, parts }, skipped: unreadable };
}

export function deadLines(items: readonly Item[]): Set<Item> {
  const isLine = (item: Item): item is Item & { value: JsonObject } =>
    isObject(item.value) && claudeCode.marks(item.value);
  const lines = items.filter(isLine);
  const tree = new SessionTree();
  for (const { value, field } of lines) tree.add(value, field);
  const abandoned: ReadonlySet<unknown> = tree.abandoned();
  return new Set(lines.filter(({ value }) => abandoned.has(value.uuid)));
}

/** What a call adds to those before it, by the rule that the store applies between requests. */
function beyond(earlier: readonly ReadMessage[], call: readonly ReadMessage[]): ReadMessage[] {
  const isTurn = ({ parts }: ReadMessage): boolean =>
    parts.some(({ origin }) => origin !== 'system');
  const printOf = ({ role, speaker, id, parts }: ReadMessage): string =>
    JSON.stringify([role, speaker, id, parts.filter(({ origin }) => origin !== 'reasoning')]);
  const [history, turns] = [earlier.filter(isTurn).map(printOf), call.filter(isTurn)];
  const identities = identify(
    turns.map((turn) => ({ key: null, fingerprint: printOf(turn), inSequence: true })),
    { keys: new Map(), fingerprints: new Map(history.entries()), length: history.length },
  );
  const repeated = new Set(turns.filter((_, index) => identities[index] === 'duplicate'));
  return call.filter((message) => !repeated.has(message));
}
