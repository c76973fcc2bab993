import type { Item, PutOperation } from '@langchain/langgraph-checkpoint';
import { jsonIn } from '#wire';
import { isList, isObject, stringOr } from '../../json.js';
import type { Memory, Metadata } from '../../types.js';
import { digest } from '../digest.js';

/** The levels of a namespace by which the server can narrow a search. Metadata has 32 keys at most. */
const LEVELS: number = 8;

export const INDEXED: Metadata = { 'langgraph.indexed': true };

/** An item has a session to itself, so erasing that takes every version of it and nothing else. */
export async function sessionOf(namespace: readonly string[], key: string): Promise<string> {
  return `langgraph:${await digest(namespace, key)}`;
}

/** The metadata of every item at or below a namespace. */
export async function markOf(prefix: readonly string[]): Promise<Metadata> {
  const labels = prefix.slice(0, LEVELS);
  return { [`langgraph.${labels.length}`]: await digest(labels) };
}

export async function metadataOf(
  { namespace, key, index }: PutOperation,
  createdAt: Date,
): Promise<Metadata> {
  const prefixes = [[], ...namespace.map((_, level) => namespace.slice(0, level + 1))];
  const marks = await Promise.all(prefixes.map(markOf));
  return {
    ...Object.fromEntries(marks.flatMap((mark) => Object.entries(mark))),
    ...(index !== false && INDEXED),
    'langgraph.path': JSON.stringify([...namespace, key]),
    'langgraph.created': createdAt.toISOString(),
  };
}

/** With `<` escaped, so that a recalled block within a value is not cut out of it. */
export function contentOf(value: object): string {
  return JSON.stringify(value).replace(/<(?=\/?annals-memory)/g, '\\u003c');
}

/** Null for a memory that no store has put. */
export function itemIn({ content, metadata, recordedAt }: Memory): Item | null {
  const path = jsonIn(stringOr(metadata['langgraph.path']));
  if (!isList(path)) return null;
  const labels = path.map(String);
  const value = jsonIn(content);
  return {
    namespace: labels.slice(0, -1),
    key: labels.at(-1) ?? '',
    // Somebody may have edited the memory into plain words.
    value: isObject(value) ? value : { text: content },
    createdAt: new Date(stringOr(metadata['langgraph.created'], recordedAt)),
    updatedAt: new Date(recordedAt),
  };
}
