import { inHalves, isTooMuch, OVERLAP, packed, sumOf } from '#wire';
import { callOptionsIn, type Rest, type Routes } from '../http/routes.js';
import { isList, isObject } from '../json.js';
import type { AdoptRequest, Ingestion, IngestRequest } from '../types.js';
import { Ingestions } from './ingestions.js';

/** The sum of the requests that one call became. `id` is that of the last. */
export interface Ingested extends Ingestion {
  readonly parts: readonly Ingestion[];
}

interface Part {
  readonly ingestion: Ingestion;
  /** How many of its messages the part before it had too. */
  readonly overlap: number;
}

export async function ingestInParts(
  routes: Routes,
  { messages, ...options }: Rest<IngestRequest, never>,
): Promise<Ingested> {
  const parts: Part[] = [];
  const post = async (sent: object, overlap = 0): Promise<void> => {
    const how = isKnownAgain(sent) ? 'repeatable' : 'once';
    const body = { ...options, messages: sent };
    parts.push({ ingestion: await routes[how]('POST', '/ingest', body), overlap });
  };
  let tail: unknown[] = [];
  const send = async (run: readonly unknown[]): Promise<void> => {
    // Messages with no id and no time are known only by what they follow.
    const before = run.every(hasId) ? [] : tail;
    try {
      await post([...before, ...run], before.length);
    } catch (error) {
      if (!isTooMuch(error) || run.length > 1 || before.length === 0) throw error;
      await post(run);
    }
    tail = [...tail, ...run].filter(isTurn).slice(-OVERLAP);
  };
  await (isList(messages) ? eachRun(routes, messages, send) : post(messages));

  const ingestions = new Ingestions(routes);
  for (const [index, part] of parts.entries()) {
    const { id, status } = part.ingestion;
    if (options.wait && status === 'pending')
      parts[index] = { ...part, ingestion: await ingestions.wait(id, callOptionsIn(options)) };
  }
  return asOne(parts);
}

export async function adoptInParts(
  routes: Routes,
  { items, ...options }: Rest<AdoptRequest, never>,
): Promise<Ingested> {
  const parts: Part[] = [];
  await eachRun(routes, items, async (run) => {
    const body = { ...options, items: run };
    parts.push({ ingestion: await routes.repeatable('POST', '/adopt', body), overlap: 0 });
  });
  return asOne(parts);
}

/** An empty list is sent too, for the server to answer. */
async function eachRun(
  { transport: { limits } }: Routes,
  items: readonly unknown[],
  send: (run: readonly unknown[]) => Promise<void>,
): Promise<void> {
  if (items.length === 0) return send(items);
  const bounds = { ...limits, messages: Math.max(limits.messages - OVERLAP, 1) };
  const entries = items.map((message) => ({ message: message ?? null }));
  for await (const run of packed(entries, bounds))
    await inHalves(
      run.map(({ message }) => message),
      send,
    );
}

function hasId(message: unknown): boolean {
  return isObject(message) && (typeof message.id === 'string' || typeof message.id === 'number');
}

function isTurn(message: unknown): boolean {
  return !isObject(message) || (message.role !== 'system' && message.role !== 'developer');
}

/** One message with no id, sent again after somebody else's, would count as said twice. */
function isKnownAgain(messages: object): boolean {
  if (!isList(messages)) return false;
  const turns = messages.filter(isTurn);
  return turns.length >= OVERLAP || turns.every(hasId);
}

function asOne(all: readonly Part[]): Ingested {
  const parts = all.map(({ ingestion }) => ingestion);
  const { messages, ...sum } = sumOf(parts);
  const overlap = all.reduce((total, part) => total + part.overlap, 0);
  const duplicates = Math.max(messages.duplicates - overlap, 0);
  return { id: parts.at(-1)?.id ?? '', ...sum, messages: { ...messages, duplicates }, parts };
}
