import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { scriptedOptions } from '../scripted/chat-options.fixtures.js';
import type { ScriptedReply, ScriptedRequest } from '../scripted/server.fixtures.js';
import { ChatModel, type ModelCall } from './chat-model.js';
import { boundedList, boundedText } from './prompt.js';

const prompt = {
  name: 'extract',
  version: 'facts-1',
  instructions: 'List the facts.',
  reply: z.object({ facts: boundedList(boundedText(50).catch(''), 3) }),
};
const FACTS = { facts: ['Rows on Sundays'] };
const GOOD = { json: FACTS };
const formatOf = ({ body }: ScriptedRequest) => body.response_format?.type ?? 'prompt';
const never = () => new Promise<undefined>(() => undefined);

async function scriptedChat(...given: Parameters<typeof scriptedOptions>) {
  const { options, ...scripted } = await scriptedOptions(...given);
  return { model: new ChatModel(options), ...scripted };
}

afterEach(() => vi.unstubAllEnvs());

describe('a request', () => {
  it('has a strict, bounded schema and no temperature, and its cost is reported', async () => {
    const calls: ModelCall[] = [];
    const { model, requests } = await scriptedChat(() => GOOD, { onCall: (c) => calls.push(c) });
    expect(await model.ask(prompt, '12345678')).toEqual({
      reply: FACTS,
      usage: { calls: 1, inputTokens: 2, outputTokens: 8 },
    });
    expect(requests[0]!.body).not.toHaveProperty('temperature');
    expect(requests[0]!.body.response_format!['json_schema']).toEqual({
      name: 'extract',
      strict: true,
      schema: {
        type: 'object',
        properties: {
          facts: { type: 'array', maxItems: 3, items: { type: 'string', maxLength: 50 } },
        },
        required: ['facts'],
        additionalProperties: false,
      },
    });
    expect(calls).toMatchObject([{ model: 'deploy-7', prompt: 'facts-1', outcome: 'ok' }]);
  });

  it('takes nothing from the environment, and needs no key', async () => {
    vi.stubEnv('OPENAI_API_KEY', 'stray');
    vi.stubEnv('OPENAI_ORG_ID', 'stray');
    vi.stubEnv('OPENAI_CUSTOM_HEADERS', 'x-extra: stray');
    const { model, requests } = await scriptedChat(() => GOOD);
    await model.ask(prompt, '');
    expect(requests[0]!.headers.authorization).toBeUndefined();
    expect(JSON.stringify(requests[0]!.headers)).not.toContain('stray');
  });

  it('waits its turn, unless a caller is waiting for it', async () => {
    const { model, requests } = await scriptedChat(
      ({ text }) => (text === 'now' ? GOOD : never()),
      {
        concurrency: 2,
      },
    );
    const stop = new AbortController();
    const queued = Promise.allSettled([1, 2, 3].map(() => model.ask(prompt, 'bulk', stop.signal)));
    await vi.waitUntil(() => requests.length === 2, 30_000);
    await model.ask({ ...prompt, interactive: true }, 'now');
    stop.abort('stopping');
    expect(await queued).toEqual(Array(3).fill({ status: 'rejected', reason: 'stopping' }));
    await sleep(20);
    expect(requests.map(({ text }) => text)).toEqual(['bulk', 'bulk', 'now']);
  });
});

describe('providers that differ', () => {
  it.each<[string, ScriptedReply]>([
    ['rejects', { status: 400, error: "'response_format.type' must be 'json_object'" }],
    ['rejects without saying why', { status: 400, error: 'Bad request' }],
    ['ignores', { text: 'They row on Sundays.' }],
    ['sends back', { json: z.toJSONSchema(prompt.reply) }],
  ])('falls back, and remembers, when a server %s the schema', async (_, reply) => {
    const { model, requests } = await scriptedChat((r) =>
      formatOf(r) === 'json_schema' ? reply : GOOD,
    );
    expect(await model.ask(prompt, '')).toMatchObject({ reply: FACTS, usage: { calls: 2 } });
    await model.ask(prompt, '');
    expect(requests.map(formatOf)).toEqual(['json_schema', 'json_object', 'json_object']);
  });

  it('ends at the prompt alone, which spells out the shape', async () => {
    const { model, requests } = await scriptedChat((r) =>
      formatOf(r) === 'prompt' ? GOOD : { status: 422, error: 'response_format: extra input' },
    );
    await model.ask(prompt, '');
    expect(requests.map(formatOf)).toEqual(['json_schema', 'json_object', 'prompt']);
    expect(requests[2]!.body.messages[0]!.content).toContain('{"facts": [string]}');
  });

  it('keeps the schema for a server that only dislikes its bounds', async () => {
    const { model, requests } = await scriptedChat(({ body }) =>
      /maxItems|maxLength/.test(JSON.stringify(body))
        ? { status: 400, error: "'maxItems' is not permitted" }
        : GOOD,
    );
    await model.ask(prompt, '');
    expect(requests.map(formatOf)).toEqual(['json_schema', 'json_schema']);
  });

  it('does not give up a format that has worked over one bad reply', async () => {
    const { model, requests } = await scriptedChat(({ text }) => (text ? { text: 'Hm.' } : GOOD));
    await model.ask(prompt, '');
    await expect(model.ask(prompt, 'odd')).rejects.toMatchObject({ kind: 'unparseable' });
    await model.ask(prompt, '');
    expect(requests.map(formatOf)).toEqual(Array(3).fill('json_schema'));
  });

  const reasoner = ({ body }: ScriptedRequest) => {
    const named = ['temperature', 'max_tokens'].find((name) => name in body);
    return named ? { status: 400, error: `Unsupported parameter: '${named}'` } : GOOD;
  };

  it('drops and renames the parameters that a reasoning model names, once', async () => {
    const { model, requests } = await scriptedChat(reasoner, { temperature: 0, apiKey: 'x' });
    expect((await model.ask(prompt, '')).usage.calls).toBe(3);
    expect((await model.ask(prompt, '')).usage.calls).toBe(1);
    expect(requests[3]!.body).toMatchObject({ max_completion_tokens: 4096 });
    expect(formatOf(requests[3]!)).toBe('json_schema');
  });

  it('asks for fewer tokens of a model that cannot give so many', async () => {
    const { model, requests } = await scriptedChat(({ body }) =>
      Number(body['max_tokens']) > 1024 ? { status: 400, error: 'max_tokens is too large' } : GOOD,
    );
    await model.ask(prompt, '');
    expect(requests.map(({ body }) => body['max_tokens'])).toEqual([4096, 2048, 1024]);
  });

  it('keeps to a format and a parameter that were set', async () => {
    const options = { structuredOutput: 'json_object', tokenParameter: 'max_tokens' } as const;
    const { model, requests } = await scriptedChat(reasoner, options);
    await expect(model.ask(prompt, '')).rejects.toMatchObject({ kind: 'rejected' });
    expect(requests.map(formatOf)).toEqual(['json_object']);
  });

  it('reads content that comes in parts, with no usage', async () => {
    const content = [{ type: 'thinking' }, { type: 'text', text: JSON.stringify(FACTS) }];
    const { model } = await scriptedChat(() => ({ body: { choices: [{ message: { content } }] } }));
    expect(await model.ask(prompt, '')).toEqual({
      reply: FACTS,
      usage: { calls: 1, inputTokens: 0, outputTokens: 0 },
    });
  });
});

describe('failures', () => {
  it.each<[string, ScriptedReply]>([
    ['cut-off', { text: '{"facts":["Rows on Sundays","Owns a', finishReason: 'length' }],
    ['cut-off', { text: '', finishReason: 'length' }],
    ['cut-off', { ...GOOD, finishReason: 'length' }],
    ['cut-off', { status: 400, error: "This model's maximum context length is 8192 tokens" }],
    ['cut-off', { status: 400, error: 'the request exceeds the available context size' }],
    ['cut-off', { status: 413 }],
    ['refused', { refusal: 'I cannot help with that' }],
    ['refused', { text: '', finishReason: 'content_filter' }],
    ['refused', { status: 400, error: 'Filtered by the content management policy' }],
    ['rejected', { status: 401 }],
    ['rejected', { status: 404 }],
    ['rejected', { body: 'a page' }],
    ['unavailable', { status: 408 }],
    ['unavailable', { status: 429, error: 'Too many tokens this minute' }],
    ['unavailable', { status: 503 }],
    ['unavailable', { body: { error: { message: 'The provider is down' } } }],
  ])('is %s after one request: %j', async (kind, reply) => {
    const { model, requests } = await scriptedChat(() => reply);
    await expect(model.ask(prompt, '')).rejects.toMatchObject({
      kind,
      permanent: kind !== 'unavailable',
      usage: { calls: 1 },
    });
    expect(requests).toHaveLength(1);
  });

  it('learns nothing from a server that rejects everything', async () => {
    const { model, server, requests } = await scriptedChat(() => ({ status: 400 }));
    await expect(model.ask(prompt, '')).rejects.toMatchObject({ kind: 'rejected' });
    server.script = () => GOOD;
    await model.ask(prompt, '');
    expect(formatOf(requests.at(-1)!)).toBe('json_schema');
  });

  it('is unavailable when the server is silent or gone', async () => {
    const { model, server } = await scriptedChat(never, { timeoutMs: 50 });
    await expect(model.ask(prompt, '')).rejects.toMatchObject({ kind: 'unavailable' });
    await server.close();
    await expect(model.ask(prompt, '')).rejects.toMatchObject({ kind: 'unavailable' });
  });

  it.each(['status', 'refusal'])('keeps the text of a %s short, clean and keyless', async (via) => {
    const apiKey = 'sk-invented-0123456789';
    const { model } = await scriptedChat(
      ({ headers }) => {
        const error = `Bad\0 ${headers.authorization}\n\ud83d ${'x'.repeat(9_000)}`;
        return via === 'status' ? { status: 401, error } : { refusal: error };
      },
      { apiKey },
    );
    const { message } = await model.ask(prompt, '').catch((error) => error);
    expect(message).toContain('Bad Bearer [key] \ufffd x');
    expect(message.length).toBeLessThanOrEqual(400);
  });
});
