import { readId } from '../identifiers.js';
import {
  isAbsent,
  isList,
  isObject,
  type JsonObject,
  listOr,
  objectOr,
  parseJson,
  stringOr,
} from '../json-value.js';
import { readTimestamp } from '../timestamp.js';
import { TranscriptError } from '../transcript.js';
import { openChatgptExport } from './chatgpt-export.js';
import { type Envelope, type Item, itemsOf, within } from './envelope.js';
import { isTelemetry, openTelemetry } from './spans.js';

/** A system prompt that goes beside the messages, as the first of them. */
export function instructionsOf(request: JsonObject, place: string): Item[] {
  const given =
    request.system ??
    request.systemInstruction ??
    request.system_instruction ??
    objectOr(request.config).systemInstruction ??
    ('messages' in request ? null : request.instructions);
  const words = isObject(given) ? given.parts : given;
  if (typeof words !== 'string' && !isList(words)) return [];
  const content = [words].flat().map((part) => (isObject(part) ? part.text : part));
  return [{ value: { role: 'system', content }, field: within(place, 'system') }];
}

/** The turns of a vendor's request and of its reply. Of several answers, the first counts. */
function turnsOf(body: JsonObject, place: string): Item[] | null {
  const list = (key: string): Item[] => {
    const [value, field] = [body[key], within(place, key)];
    if (typeof value === 'string' && key !== 'messages')
      return [{ value: { role: 'user', content: value }, field }];
    return isObject(value) && key === 'contents' ? [{ value, field }] : itemsOf(value, field);
  };
  const first = (key: string, inner: string): Item[] => {
    const value = objectOr(listOr(body[key])[0])[inner];
    return isAbsent(value) ? [] : [{ value, field: within(place, `${key}[0].${inner}`) }];
  };
  const keys = [
    ...['messages', 'contents'].filter((key) => key in body),
    ...['input'].filter((key) => isList(body[key]) || typeof body[key] === 'string'),
    ...['output', 'steps'].filter((key) => isList(body[key])),
  ];
  const answers = [...first('choices', 'message'), ...first('candidates', 'content')];
  if (keys.length === 0 && answers.length === 0) return null;
  // A string `output` beside `input` is a data set's row, whose answer would be lost.
  if (typeof body.output === 'string' && !('messages' in body)) return null;
  return [...instructionsOf(body, place), ...keys.flatMap(list), ...answers];
}

/** Without Buffer, since the console reads files too. Either alphabet will do. */
function fromBase64(encoded: string): string {
  try {
    const bytes = atob(encoded.replaceAll('-', '+').replaceAll('_', '/'));
    return new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
  } catch {
    return '';
  }
}

function openCloudEvent(event: JsonObject, place: string): Envelope[] | null {
  const { data_base64: encoded } = event;
  const data = objectOr(typeof encoded === 'string' ? parseJson(fromBase64(encoded)) : event.data);
  const field = within(place, 'data');
  const items = turnsOf(data, field);
  if (!items) return null;
  const [only] = items;
  const id = readId(event.id, within(place, 'id'));
  const lent =
    id !== null && items.length === 1 && isObject(only?.value) && isAbsent(only.value.id)
      ? [{ ...only, value: { ...only.value, id: `${stringOr(event.source) ?? ''}#${id}` } }]
      : items;
  const sessionId = readId(data.sessionId, within(field, 'sessionId'));
  const said = readTimestamp(data.timestamp ?? event.time, within(place, 'time'));
  return [{ items: lent, sessionId, said, isCall: true, body: data }];
}

/** The conversations in what holds messages. Null for anything else, a message included. */
export function openEnvelope(value: unknown, place: string): Envelope[] | null {
  if (!isObject(value) || 'role' in value) return null;
  if ('specversion' in value) return openCloudEvent(value, place);
  if (isObject(value.mapping)) return [openChatgptExport(value, place)];
  if (isList(value.conversations)) {
    const opened = itemsOf(value.conversations, within(place, 'conversations')).map((item) =>
      openEnvelope(item.value, item.field),
    );
    return opened.every((each) => each !== null) ? opened.flat() : null;
  }
  if (isTelemetry(value)) return openTelemetry(value, place);
  if ('type' in value) return null;
  if (value.object === 'list' && isList(value.data)) {
    throw new TranscriptError(
      within(place, 'data'),
      'is a page of items, which may be newest first. List them with order=asc, and send the list alone.',
    );
  }
  const items = turnsOf(value, place);
  return items && [{ items }];
}
