import { JSONParser } from '@streamparser/json';
import { claudeCode } from '../formats/claude-code.js';
import { isList, isObject, type JsonObject, objectOr, parseJson } from '../json-value.js';
import { TranscriptError } from '../transcript.js';
import { CutOffError, headOf, linesOf, type Text } from './decode-text.js';
import { broken, isJsonLines, type JsonDocument, jsonDocuments } from './json-documents.js';

/** Up to this many characters, a file is parsed whole, which names a fault's column too. */
const WHOLE: number = 8 * 2 ** 20;
/** The lists in a file's one object that are read an item at a time. */
const LONG_LISTS: readonly unknown[] = [
  'messages',
  'contents',
  'sessions',
  'conversations',
  'results',
  'memories',
];

export interface Streamed extends JsonDocument {
  /** For an item of such a list: its key, and the object's other fields. */
  readonly under?: { readonly key: string; readonly fields: JsonObject };
}

/** The values of a JSON or JSON Lines file. Of a large JSON file, the items of its long lists. */
export async function* streamJson(text: Text, whole = WHOLE): AsyncGenerator<Streamed> {
  const { head, isAll } = await headOf(text, whole);
  const lines = /^\s*(.*)\n\s*(\S.*)/.exec(
    head.replaceAll('\r', '').replace(/[\u2028\u2029\uFEFF]/g, ''),
  );
  if (lines && isJsonLines(lines.slice(1)) && !(isAll && parseJson(head) !== undefined))
    yield* byLine(text);
  else if (isAll) yield* jsonDocuments(head);
  else if (!lines && (await isLongLineFirst(text))) yield* byLine(text);
  else if (head.trimStart().startsWith('[')) yield* byItem(text);
  else yield* byField(text);
}

/** Whether a value ends with the first line, however long, and another begins on the next. */
async function isLongLineFirst(text: Text): Promise<boolean> {
  let held = '';
  for await (const piece of text()) {
    held = (held + piece).replace(/[ \t\r\uFEFF]/g, '').trimStart();
    const [, last, next] = /([^\n])\n+([^\n])/.exec(held) ?? [];
    if (last && next) return ']}'.includes(last) && '[{'.includes(next);
    held = held.trimEnd().slice(-1) + (held.endsWith('\n') ? '\n' : '');
  }
  return false;
}

async function* byLine(text: Text): AsyncGenerator<JsonDocument> {
  // Claude Code may be writing its last line at this moment.
  let isLive = false;
  let fault: TranscriptError | undefined;
  try {
    for await (const { line, number } of linesOf(text)) {
      if (line.trim() === '') continue;
      if (fault) throw fault;
      // Files joined end to end keep a byte order mark at the start of each.
      const json = line.replace(/^\uFEFF/, '');
      const value = parseJson(json);
      isLive ||= isObject(value) && claudeCode.marks(value);
      if (value === undefined) fault = broken(json, number);
      else yield { value, place: `line ${number}` };
    }
  } catch (error) {
    if (!(isLive && error instanceof CutOffError)) throw error;
  }
  if (fault && !isLive) throw fault;
}

/** An object's other fields may come after its list, so a first reading gathers them. */
async function* byField(text: Text): AsyncGenerator<Streamed> {
  const reading = byItem(text);
  let [step, items] = [await reading.next(), 0];
  for (; !step.done; step = await reading.next()) items++;
  const fields = objectOr(step.value);
  if (items === 0) yield { value: step.value, place: 'file' };
  else
    for await (const item of byItem(text))
      yield { ...item, under: { key: item.place.replace(/\[.*/, ''), fields } };
}

/** Returns what is left of the file's value without the items. */
async function* byItem(text: Text): AsyncGenerator<JsonDocument, unknown> {
  const parser = new JSONParser({ stringBufferSize: 2 ** 16 });
  const ready: JsonDocument[] = [];
  let rest: unknown;
  let last = '';
  parser.onValue = ({ value, key, parent, stack }): void => {
    if (stack.length === 0) rest = value;
    const list = stack.length === 2 ? stack[1]?.key : '';
    if (stack.length > 2 || !isList(parent) || (list !== '' && !LONG_LISTS.includes(list))) return;
    last = `${String(list)}[${String(key)}]`;
    ready.push({ value: parent.pop(), place: last });
  };
  let line = 1;
  const fault = (problem: string): TranscriptError =>
    new TranscriptError(`line ${line}`, problem.replace('%', last && ` after the item ${last}`));
  for await (const piece of text()) {
    for (const part of piece.split(/(?<=\n)/)) {
      try {
        if (!parser.isEnded) parser.write(part);
        else if (part.trim() !== '') throw new SyntaxError('Text follows the value.');
      } catch {
        throw fault('is not valid JSON%. The file must be JSON or JSON Lines.');
      }
      if (part.endsWith('\n')) line++;
    }
    yield* ready.splice(0);
  }
  if (rest !== undefined) return rest;
  throw fault('ends% before its JSON does. Check that the file was not cut off.');
}
