import { isObject, stringOr } from '../../json.js';
import type { ProfileClient } from '../../routes/profile.js';
import { type MemoryOptions, type OpenTurn, TurnMemory } from '../turns/turn-memory.js';
import { chat } from './chat.js';
import type { Body, Dialect } from './dialect.js';
import { responses } from './responses.js';

const DIALECTS: ReadonlyMap<string, Dialect> = new Map([
  ['/chat/completions', chat],
  ['/responses', responses],
]);

/** As much of `OpenAI` as is used, so that the caller's own copy and version of it will do. */
export interface OpenAIClient {
  readonly chat: object;
  readonly responses: object;
  post(
    path: string,
    options?: object,
  ): { _thenUnwrap(change: (data: unknown) => unknown): unknown };
  withOptions(options: object): OpenAIClient;
}

/**
 * A view of the client whose chat completions and responses recall before each call, and save the
 * turn after it. The client itself stays as it was, so one can serve many profiles.
 */
export function withMemory<Client extends OpenAIClient>(
  client: Client,
  profile: ProfileClient,
  options: MemoryOptions = {},
): Client {
  const memory = new TurnMemory(profile, options);
  const own: Record<PropertyKey, unknown> = {
    // `create`, `parse`, `stream` and `runTools` all end here, above the client's own retries.
    post: (path: string, request?: object) => {
      const dialect = DIALECTS.get(path);
      return dialect && isObject(request) && isObject(request.body)
        ? post(client, path, { ...request, body: request.body }, dialect, memory)
        : client.post(path, request);
    },
    withOptions: (changes: object) => withMemory(client.withOptions(changes), profile, options),
  };
  const view = new Proxy(client, {
    get(target, key): unknown {
      if (Object.hasOwn(own, key)) return own[key];
      const value: unknown = Reflect.get(target, key);
      // The client's private fields are not a proxy's.
      return typeof value === 'function' && key !== 'constructor' ? value.bind(target) : value;
    },
  });
  own.chat = another(client.chat, view);
  own.responses = another(client.responses, view);
  return view;
}

function another(like: object, ...parameters: unknown[]): unknown {
  return Reflect.construct(like.constructor, parameters);
}

/** Returns the client's own kind of promise, at once, with its `withResponse` and the rest. */
function post(
  client: OpenAIClient,
  path: string,
  request: Body & { body: Body },
  dialect: Dialect,
  memory: TurnMemory,
): unknown {
  const { body } = request;
  const signal = request.signal instanceof AbortSignal ? request.signal : undefined;
  let turn: OpenTurn | undefined;
  const ready = memory
    .begin(dialect.promptIn(body), signal, stringOr(body.previous_response_id))
    .then((begun) => {
      turn = begun;
      return begun.block === ''
        ? request
        : { ...request, body: dialect.withBlock(body, begun.block) };
    });
  return client.post(path, ready)._thenUnwrap((reply) => {
    if (!turn || !isObject(reply)) return reply;
    const begun = turn;
    if (!isStream(reply)) return begun.end(dialect.replyIn(reply)).then(() => reply);
    return another(reply, () => watched(reply, dialect, begun), reply.controller, client);
  });
}

function isStream(reply: Body): reply is Body & AsyncIterable<unknown> {
  return Symbol.asyncIterator in reply;
}

/** A stream that breaks off saves what the user said, and no half of a reply. */
async function* watched(
  stream: AsyncIterable<unknown>,
  dialect: Dialect,
  turn: OpenTurn,
): AsyncGenerator {
  const events: Body[] = [];
  try {
    for await (const event of stream) {
      if (isObject(event)) events.push(event);
      yield event;
    }
  } finally {
    await turn.end(dialect.replyInStream(events));
  }
}
