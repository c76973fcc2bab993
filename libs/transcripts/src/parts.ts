import type { PartOrigin } from '#contracts';
import { cleanText } from '#domain';
import { stripInjected } from '#wire';
import type { JsonObject } from './json-value.js';
import type { Part } from './transcript.js';

export interface Call {
  readonly id: string | null;
  readonly name: string;
  /** As written, since a model's may not be valid JSON. */
  readonly arguments: string;
}

export interface Answer {
  readonly id: string | null;
  readonly name: string | null;
  readonly isError: boolean;
  /** The object within the message that holds the result, and its fields with another text. */
  readonly holder: JsonObject;
  readonly fieldsFor: (text: string) => JsonObject;
}

/** A piece of a message as a format gives it; null stands for one that cannot be read. */
export type RawPart = (Part & { readonly call?: Call; readonly answer?: Answer }) | null;

const DATA_URL = /data:[\w.+-]{1,40}\/[\w.+-]{1,80};base64,[\w+/=-]+/g;

/** Files pasted into text as data URLs are left out, and each counts as an unreadable part. */
export function withoutBase64(part: RawPart): RawPart[] {
  if (part === null) return [null];
  const pieces = part.text.split(DATA_URL);
  return [{ ...part, text: pieces.join('') }, ...pieces.slice(1).map(() => null)];
}

const THINKING = /^\s*<(think|thinking|reasoning)>/i;

/** Some servers put a model's reasoning in tags before its answer. Cut off, it is all reasoning. */
export function splitThinking(text: string, origin: PartOrigin): Part[] {
  const [opening, tag = ''] = THINKING.exec(text) ?? [];
  if (opening === undefined) return [{ origin, text }];
  const rest = text.slice(opening.length);
  const closing = new RegExp(String.raw`</${tag}>\s*`, 'i').exec(rest);
  if (closing === null) return [{ origin: 'reasoning', text: rest }];
  return [
    { origin: 'reasoning', text: rest.slice(0, closing.index) },
    { origin, text: rest.slice(closing.index + closing[0].length) },
  ];
}

/** Cleans the parts, joins neighbours of one origin, and leaves out injected and blank text. */
export function settleParts(raw: readonly RawPart[]): Part[] {
  const cleaned = raw.flatMap((part) => (part ? [{ ...part, text: cleanText(part.text) }] : []));
  // Stripped after joining, since a client may have split a block over several parts.
  return joined(joined(cleaned).map((part) => ({ ...part, text: stripInjected(part.text) })));
}

function joined(parts: readonly Part[]): Part[] {
  const result: Part[] = [];
  for (const { origin, text } of parts) {
    if (text.trim() === '') continue;
    const last = result.at(-1);
    if (last?.origin === origin) last.text += `\n${text}`;
    else result.push({ origin, text });
  }
  return result;
}
