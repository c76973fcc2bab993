import type { Item } from '../envelopes/envelope.js';
import type { TurnReader } from '../formats/detect.js';
import { isObject } from '../json-value.js';
import { readItem } from '../read-messages.js';
import { TranscriptError } from '../transcript.js';
import type { Conversation, Entry } from './entry.js';

/** Finds a bad message while its place in the file is known, and before any of it is sent. */
export function checkedEntry(conversation: Conversation, item: Item, read: TurnReader): Entry {
  const { value, field: place } = item;
  try {
    const { message, skipped } = readItem(item, read);
    if (!message) return { conversation, place, skipped };
    const isTurn = message.parts.some(({ origin }) => origin !== 'system');
    const hasKey = message.id !== null || message.said !== null;
    const knownBy = isTurn ? (hasKey ? 'key' : 'sequence') : 'words';
    return { conversation, place, skipped, knownBy, message: toSend(value) };
  } catch (error) {
    if (!(error instanceof TranscriptError)) throw error;
    const field = error.field.replace(/^(line \d+)\./, '$1: ').replace(/^file\./, '');
    throw new TranscriptError(field, error.message.slice(error.field.length + 1));
  }
}

function toSend(value: unknown): unknown {
  // A bare string is LangChain's only beside other messages, from which a split may part it.
  if (typeof value === 'string') return ['human', value];
  // Claude Code keeps a second copy of each tool's output, with the whole of any file that it read.
  return isObject(value) && 'toolUseResult' in value ? { ...value, toolUseResult: null } : value;
}
