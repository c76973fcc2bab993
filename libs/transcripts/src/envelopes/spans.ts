import type { Moment } from '#contracts';
import { readId } from '../identifiers.js';
import {
  isAbsent,
  isList,
  isObject,
  type JsonObject,
  listOr,
  numberOr,
  objectOr,
  parseJson,
  stringOr,
} from '../json-value.js';
import { readTimestamp } from '../timestamp.js';
import { TranscriptError } from '../transcript.js';
import { type Envelope, type Item, itemsOf, within } from './envelope.js';

const INPUT: string = 'gen_ai.input.messages';
const OUTPUT: string = 'gen_ai.output.messages';
const INSTRUCTIONS: string = 'gen_ai.system_instructions';
const OLD_EVENT = /^gen_ai\.(?:(system|user|assistant|tool)\.message|choice)$/;
const LEVELS = [
  ['resourceSpans', 'scopeSpans', 'spans'],
  ['resourceLogs', 'scopeLogs', 'logRecords'],
] as const;

/** OTLP wraps each value in an object that names its type. */
function plain(value: unknown): unknown {
  if (!isObject(value)) return value;
  if ('arrayValue' in value) return listOr(objectOr(value.arrayValue).values).map(plain);
  if ('kvlistValue' in value) return plainPairs(objectOr(value.kvlistValue).values);
  if ('intValue' in value) return numberOr(value.intValue);
  return value.stringValue ?? value.doubleValue ?? value.boolValue ?? value;
}

function plainPairs(pairs: unknown): JsonObject {
  if (!isList(pairs)) return objectOr(pairs);
  return Object.fromEntries(
    pairs.map(objectOr).map(({ key, value }) => [stringOr(key) ?? '', plain(value)]),
  );
}

function attributesOf(span: JsonObject): JsonObject {
  return 'attributes' in span ? plainPairs(span.attributes) : span;
}

function listAt(attributes: JsonObject, key: string, place: string): Item[] {
  const value = attributes[key];
  if (isAbsent(value)) return [];
  const list = typeof value === 'string' ? parseJson(value) : value;
  if (list !== undefined) return itemsOf(list, within(place, key));
  throw new TranscriptError(
    within(place, key),
    'is not whole JSON. The exporter may have cut it: raise OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT.',
  );
}

function timeOf(span: JsonObject, place: string): Moment | null {
  const nanoseconds = numberOr(span.startTimeUnixNano ?? span.timeUnixNano);
  const written = span.start_time ?? span.startTime ?? span.timestamp;
  const time = nanoseconds > 0 ? nanoseconds / 1e6 : (stringOr(written) ?? null);
  return readTimestamp(time, within(place, 'start time'));
}

/** Up to version 1.36 each message was an event, with a body much like Chat Completions'. */
function oldMessage(event: JsonObject): JsonObject | null {
  const name =
    event.eventName ?? event.event_name ?? attributesOf(event)['event.name'] ?? event.name;
  const match = OLD_EVENT.exec(stringOr(name) ?? '');
  if (!match) return null;
  const body = objectOr(plain(event.body) ?? attributesOf(event));
  const [, role = 'assistant'] = match;
  const { id, content, tool_calls } = isObject(body.message) ? body.message : body;
  const isAlternative = numberOr(body.index) > 0;
  return isAlternative
    ? { role }
    : { role, content, tool_calls, tool_call_id: id, isInput: match[1] !== undefined };
}

function openSpan(span: JsonObject, place: string): Envelope {
  const attributes = attributesOf(span);
  const parts = listAt(attributes, INSTRUCTIONS, place).map(({ value }) => value);
  const old = [span, ...listOr(span.events).map(objectOr)].map(oldMessage).filter(isObject);
  return {
    items: [
      ...(parts.length > 0 ? [{ value: { role: 'system', parts }, field: place }] : []),
      ...listAt(attributes, INPUT, place),
      // Several are alternative answers, and not turns.
      ...listAt(attributes, OUTPUT, place).slice(0, 1),
      ...old.map((value) => ({ value, field: place })),
    ],
    sessionId: readId(
      attributes['gen_ai.conversation.id'],
      within(place, 'gen_ai.conversation.id'),
    ),
    said: timeOf(span, place),
    isCall: true,
    isUnfinished: oldMessage(span)?.isInput === true,
  };
}

export function isTelemetry(value: JsonObject): boolean {
  return (
    LEVELS.some(([top]) => top in value) ||
    ('attributes' in value && ['traceId', 'spanId', 'context'].some((key) => key in value)) ||
    Object.keys(attributesOf(value)).some((key) => key.startsWith('gen_ai.')) ||
    oldMessage(value) !== null
  );
}

/** What Annals itself asks of a model would otherwise feed back in. */
function isOwn(holder: JsonObject): boolean {
  const name = plainPairs(objectOr(holder.resource).attributes)['service.name'];
  return /^annals(?:-|$)/.test(stringOr(name) ?? '');
}

/** The calls to a model in a span, an event, their attributes or an OTLP batch, oldest first. */
export function openTelemetry(value: JsonObject, place: string): Envelope[] {
  const levels = LEVELS.find(([top]) => top in value);
  if (!levels) return isOwn(value) ? [] : [openSpan(value, place)];
  const records = levels.reduce<Item[]>(
    (items, key) =>
      items
        .filter((item) => !isOwn(objectOr(item.value)))
        .flatMap((item) => itemsOf(objectOr(item.value)[key] ?? [], within(item.field, key))),
    [{ value, field: place }],
  );
  const calls = new Map<unknown, Envelope>();
  for (const { value: each, field } of records) {
    const record = objectOr(each);
    // The old events of one call share its span.
    const key = oldMessage(record) ? (record.spanId ?? 'events') : record;
    const [earlier, call] = [calls.get(key), openSpan(record, field)];
    calls.set(key, earlier ? { ...call, items: [...earlier.items, ...call.items] } : call);
  }
  return [...calls.values()].sort((a, b) => (a.said?.at ?? 0) - (b.said?.at ?? 0));
}
