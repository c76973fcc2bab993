import type { Metadata } from '#contracts';
import { formatMoment } from '#domain';
import { within } from '../envelopes/envelope.js';
import { readId, readName } from '../identifiers.js';
import {
  isAbsent,
  isList,
  isObject,
  type JsonObject,
  kindOf,
  listOr,
  stringOr,
} from '../json-value.js';
import { readTimestamp } from '../timestamp.js';
import { TranscriptError } from '../transcript.js';
import { decodeStream } from './decode-text.js';
import type { FileOptions, Source } from './entry.js';
import { streamJson } from './json-stream.js';

export interface Mem0Memory {
  readonly place: string;
  /** The narrowest owner that it names: a user, or else an agent, or else a run. */
  readonly owner: { readonly kind: 'user' | 'agent' | 'run'; readonly name: string } | null;
  readonly memory: {
    readonly id: string;
    readonly content: string;
    readonly sessionId: string;
    readonly speaker?: string;
    readonly timestamp?: string;
    readonly expiresAt?: string;
    readonly metadata: Metadata;
  };
}

const SESSION: string = 'mem0';
const DEEPEST: number = 4;

/** Annals' metadata is flat: a nested key gets a dotted name, and a list is kept as JSON. */
function flat(value: unknown, key: string, depth = 0): [string, Metadata[string]][] {
  if (isAbsent(value)) return [];
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean')
    return [[key, value]];
  if (!isObject(value) || depth > DEEPEST) return [[key, JSON.stringify(value)]];
  return Object.entries(value).flatMap(([name, inner]) =>
    flat(inner, depth === 0 ? name : `${key}.${name}`, depth + 1),
  );
}

function readMemory(record: JsonObject, place: string): Mem0Memory {
  // The JavaScript package writes the same fields in camel case.
  const at = (key: string): [unknown, string] => [
    record[key] ?? record[key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase())],
    within(place, key),
  ];
  const idAt = (key: string): string | null => (at(key)[0] === '' ? null : readId(...at(key)));
  const timeAt = (key: string): string | undefined => {
    const moment = readTimestamp(...at(key));
    return moment ? formatMoment(moment) : undefined;
  };
  const { memory: content } = record;
  if (typeof content !== 'string')
    throw new TranscriptError(within(place, 'memory'), `is ${kindOf(content)}. It must be text.`);
  const id = idAt('id');
  if (id === null)
    throw new TranscriptError(within(place, 'id'), 'is missing. Keep all that get_all returns.');
  const [owner = null] = (['user', 'agent', 'run'] as const).flatMap((kind) => {
    const name = idAt(`${kind}_id`);
    return name === null ? [] : [{ kind, name }];
  });
  const [created, updated] = [timeAt('created_at'), timeAt('updated_at')];
  const isAssistants = (at('attributed_to')[0] ?? record.role) === 'assistant';
  const lastDay = stringOr(at('expiration_date')[0])?.replace(/^[\d-]{10}$/, '$&T23:59:59.999Z');
  const expires = readTimestamp(lastDay, within(place, 'expiration_date'));
  const kept = {
    agent_id: idAt('agent_id'),
    run_id: idAt('run_id'),
    app_id: idAt('app_id'),
    updated_at: updated === created ? null : updated,
    categories: listOr(record.categories).length > 0 ? record.categories : null,
  };
  return {
    place,
    owner,
    memory: {
      id,
      content,
      sessionId: idAt('run_id') ?? SESSION,
      speaker: readName(...at('actor_id')) ?? (isAssistants ? 'assistant' : undefined),
      timestamp: created ?? updated,
      expiresAt: expires ? formatMoment(expires) : undefined,
      metadata: Object.fromEntries([...flat(kept, ''), ...flat(record.metadata, 'metadata')]),
    },
  };
}

function* memoriesIn(
  value: unknown,
  place: string,
  options: FileOptions,
  depth = 0,
): Generator<Mem0Memory> {
  if (isObject(value) && ('memory' in value || 'hash' in value)) {
    yield readMemory(value, place);
    return;
  }
  if (depth > DEEPEST || !(isObject(value) || isList(value)))
    throw new TranscriptError(
      place,
      "is not a memory or a list of them. Save get_all's result with json.dump.",
    );
  if (isList(value)) {
    for (const [index, item] of value.entries())
      yield* memoriesIn(item, within(place, `[${index}]`), options, depth + 1);
    return;
  }
  const list = ['results', 'memories'].find((key) => key in value);
  if (listOr(value.relations).length > 0)
    options.note?.("Mem0's graph relations are left out: Annals draws its own from the memories.");
  if (stringOr(value.next))
    options.note?.('The file is one page of several. Import the others too.');
  // With neither list, it is several results under names of the caller's choosing.
  for (const key of list ? [list] : Object.keys(value)) {
    for (const found of memoriesIn(value[key], within(place, key), options, depth + 1))
      yield list || found.owner ? found : { ...found, owner: { kind: 'user', name: key } };
  }
}

/** The output of Mem0's `get_all`: one result, or several in a list, an object or a line each. */
export async function* readMem0File(
  source: Source,
  options: FileOptions = {},
): AsyncGenerator<Mem0Memory> {
  for await (const { value, place } of streamJson(() =>
    decodeStream(source.open(), options.encoding),
  ))
    yield* memoriesIn(value, place, options);
}
