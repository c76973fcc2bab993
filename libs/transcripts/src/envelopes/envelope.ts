import type { Moment } from '#contracts';
import { isList, type JsonObject, kindOf } from '../json-value.js';
import { TranscriptError } from '../transcript.js';

export interface Item {
  readonly value: unknown;
  readonly field: string;
}

/** The messages of one conversation, out of the request, span or export that held them. */
export interface Envelope {
  readonly items: readonly Item[];
  readonly sessionId?: string | null;
  /** For messages with no time of their own. */
  readonly said?: Moment | null;
  /** Messages that it holds and that are not to be read. */
  readonly withheld?: number;
  /** Whether it is one call to a model, and so repeats the history of the call before. */
  readonly isCall?: boolean;
  /** Whether it is one event of a call, whose others follow. */
  readonly isUnfinished?: boolean;
  /** The ingest body that a CloudEvent carries. */
  readonly body?: JsonObject;
}

/** Makes one call of the events that it was logged as. */
export class CallJoiner {
  private open: Envelope | null = null;

  add(next: Envelope): Envelope[] {
    if (!next.isCall) return [...this.end(), next];
    const joined = this.open ? { ...next, items: [...this.open.items, ...next.items] } : next;
    this.open = next.isUnfinished ? joined : null;
    return this.open ? [] : [joined];
  }

  end(): Envelope[] {
    const { open } = this;
    this.open = null;
    return open ? [open] : [];
  }
}

/** A place in a file or a request, and the path from there: `line 3: sessions[0].id`. */
export function within(place: string, path: string): string {
  if (place === 'file') return path;
  if (/^line \d+$/.test(place)) return `${place}: ${path}`;
  return path.startsWith('[') ? place + path : `${place}.${path}`;
}

export function itemsOf(list: unknown, field: string): Item[] {
  if (!isList(list)) throw new TranscriptError(field, `is ${kindOf(list)}. It must be a list.`);
  return list.map((value, index) => ({ value, field: `${field}[${index}]` }));
}
