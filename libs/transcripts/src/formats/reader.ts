import type { PartOrigin } from '#contracts';
import { isAbsent, isList, isObject, type JsonObject, kindOf, stringOr } from '../json-value.js';
import { type Answer, type RawPart, splitThinking } from '../parts.js';
import { TranscriptError } from '../transcript.js';

/** One message as its format gives it. Its id, name and time are yet to be checked. */
export interface Turn {
  /** As Chat Completions spells it. */
  readonly role: string;
  readonly parts: RawPart[];
  readonly id?: unknown;
  readonly name?: unknown;
  /** The field that holds the format's own time, and its value. */
  readonly time?: readonly [field: string, value: unknown];
}

export interface Reader {
  /** Whether the message bears a mark that only this format has. */
  marks(message: JsonObject): boolean;
  /** Null for what the format allows and is no part of the talk. */
  read(message: JsonObject, field: string): Turn | null;
  write(role: 'system' | 'user', text: string, like: unknown): unknown;
}

export type BlockReader = (block: JsonObject, origin: PartOrigin) => RawPart[];

export class UnknownRoleError extends TranscriptError {}

const USE_A_ROLE: string = 'Use user, assistant, system, developer or tool';
const ORIGINS: ReadonlyMap<string, PartOrigin> = new Map([
  ['system', 'system'],
  ['developer', 'system'],
  ['user', 'human'],
  ['assistant', 'assistant'],
  ['tool', 'tool'],
  ['function', 'tool'],
]);
const BASE64 = /^[\w+/=-]+$/;
const LEAST_BLOB: number = 512;

export interface Voice {
  readonly role: string;
  readonly origin: PartOrigin;
}

/** Whatever the role's case or padding. Null for one that is not known. */
export function voiceOf(written: unknown): Voice | null {
  const role = typeof written === 'string' ? written.normalize('NFKC').trim().toLowerCase() : '';
  const origin = ORIGINS.get(role);
  return origin === undefined ? null : { role, origin };
}

export function readRole(written: unknown, field: string): Voice {
  if (typeof written !== 'string' || written === '') {
    throw new TranscriptError(
      `${field}.role`,
      `is ${written === '' ? 'empty' : kindOf(written)}. ${USE_A_ROLE}.`,
    );
  }
  const voice = voiceOf(written);
  if (voice) return voice;
  throw new UnknownRoleError(
    `${field}.role`,
    `is not known. ${USE_A_ROLE}, and give a speaker as "name".`,
  );
}

export function textPart(text: unknown, origin: PartOrigin): RawPart {
  return typeof text === 'string' ? { origin, text } : null;
}

/** A string, or a list of strings and blocks. */
export function readContent(
  content: unknown,
  origin: PartOrigin,
  field: string,
  readBlock: BlockReader,
): RawPart[] {
  if (isAbsent(content)) return [];
  if (typeof content !== 'string' && !isList(content)) {
    throw new TranscriptError(
      field,
      `is ${kindOf(content)}. Send a string, a list of parts or null.`,
    );
  }
  const parts = [content]
    .flat()
    .flatMap((block) => (isObject(block) ? readBlock(block, origin) : [textPart(block, origin)]));
  const [first, ...rest] = parts;
  return first?.origin === 'assistant' && !first.call
    ? [...splitThinking(first.text, 'assistant'), ...rest]
    : parts;
}

/** For the formats whose words are in `parts`, where a message with `content` is another's. */
export function partsOf(message: JsonObject, field: string): unknown {
  if (!isAbsent(message.parts) || isAbsent(message.content)) return message.parts;
  throw new TranscriptError(`${field}.parts`, 'is missing. Check "format", or leave it out.');
}

export function hasBlock(content: unknown, test: (block: JsonObject) => boolean): boolean {
  return isList(content) && content.some((block) => isObject(block) && test(block));
}

export function typeOf({ type }: JsonObject): string {
  return typeof type === 'string' ? type : '';
}

export function isBlob(value: unknown): boolean {
  return typeof value === 'string' && value.length >= LEAST_BLOB && BASE64.test(value);
}

/** Any value as text, without the files and signatures inside it. */
export function written(value: unknown): string {
  if (isAbsent(value)) return '';
  if (typeof value === 'string') return value;
  return JSON.stringify(value, (key, inner: unknown) =>
    isBlob(inner) || /^(?:encrypted_|signature$)/.test(key) ? undefined : inner,
  );
}

export function callPart(id: unknown, name: unknown, input: unknown): RawPart {
  if (typeof name !== 'string') return null;
  const call = { id: stringOr(id), name, arguments: written(input) };
  return { origin: 'assistant', text: `Called ${name}(${call.arguments})`, call };
}

/** `output` is the parts that were read of a result. Those that could not be read still count. */
export function resultParts(
  output: readonly RawPart[],
  about: { id: unknown; name?: unknown; isError?: boolean } & Pick<Answer, 'holder' | 'fieldsFor'>,
): RawPart[] {
  const { id, name, isError = false } = about;
  const answer = { ...about, id: stringOr(id), name: stringOr(name), isError };
  const text = output.flatMap((part) => (part?.text.trim() ? [part.text] : [])).join('\n');
  return [{ origin: 'tool', text, answer }, ...output.filter((part) => part === null)];
}

/** A tool's output: text, a list of blocks or any JSON. */
export function readOutput(output: unknown): RawPart[] {
  const isBlocks =
    isList(output) && output.every((each) => typeof each === 'string' || isContentBlock(each));
  if (!isBlocks) return [{ origin: 'tool', text: written(output) }];
  return output.map((block) => textPart(isObject(block) ? block.text : block, 'tool'));
}

function isContentBlock(value: unknown): boolean {
  return isObject(value) && /(?:^|_)text$|image|audio|file|media/.test(typeOf(value));
}
