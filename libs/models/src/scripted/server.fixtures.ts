import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import { json } from 'node:stream/consumers';
import { z } from 'zod';
import { bagOfWords, wellBehaved } from './well-behaved.fixtures.js';

const PromptName = z.enum([
  'extract',
  'detail',
  'verify',
  'classify',
  'analyse',
  'answer',
  'review',
  'reflect',
  'procedure',
  'summarise',
  'rewrite',
  'filter',
]);
const Body = z.looseObject({
  model: z.string(),
  messages: z.array(z.object({ role: z.string(), content: z.string() })).default([]),
  input: z.array(z.string()).default([]),
  response_format: z.looseObject({ type: z.string() }).optional(),
});

export interface ScriptedRequest {
  readonly prompt: z.infer<typeof PromptName> | 'embed';
  readonly body: z.infer<typeof Body>;
  readonly headers: IncomingHttpHeaders;
  /** The prompt's data without its instructions, or the texts to embed. */
  readonly text: string;
}

/** `undefined` leaves the reply to a mechanical, well-behaved model. */
export type ScriptedReply =
  | undefined
  | {
      /** The content, as a value or as raw text. */
      readonly json?: unknown;
      readonly text?: string;
      readonly refusal?: string;
      readonly finishReason?: string;
      /** An HTTP error, and its message. */
      readonly status?: number;
      readonly error?: string;
      /** The whole response body, in place of all the above. */
      readonly body?: unknown;
    };

export type Script = (request: ScriptedRequest) => ScriptedReply | Promise<ScriptedReply>;

export interface ScriptedModel {
  /** The base URL, ending in `/v1`. */
  readonly url: string;
  /** Every request so far, embeddings included. */
  readonly requests: ScriptedRequest[];
  script: Script | undefined;
  embeddingScript: Script | undefined;
  embeddingWidth: number;
  close(): Promise<void>;
}

/** An OpenAI-compatible server on loopback. */
export async function startScriptedModel(script?: Script): Promise<ScriptedModel> {
  const server = createServer(async (incoming, response) => {
    const [status, body] = await json(incoming)
      .then((sent) => respond(model, read(incoming.url, incoming.headers, sent)))
      .catch((error) => [400, { error: { message: `The script failed: ${error}` } }] as const);
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = z.object({ port: z.number() }).parse(server.address());
  const model: ScriptedModel = {
    url: `http://127.0.0.1:${port}/v1`,
    requests: [],
    script,
    embeddingScript: undefined,
    embeddingWidth: 64,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
  return model;
}

function read(path: string | undefined, headers: IncomingHttpHeaders, sent: unknown) {
  const body = Body.parse(sent);
  const [system, user] = body.messages;
  if (path === '/v1/embeddings') {
    return { prompt: 'embed', body, headers, text: body.input.join('\n') } as const;
  }
  const prompt = PromptName.parse(/^Task: (\w+)/.exec(system?.content ?? '')?.[1]);
  return { prompt, body, headers, text: user?.content ?? '' };
}

async function respond(model: ScriptedModel, request: ScriptedRequest): Promise<[number, unknown]> {
  model.requests.push(request);
  const embeds = request.prompt === 'embed';
  const reply = (await (embeds ? model.embeddingScript : model.script)?.(request)) ?? {};
  if (reply.body !== undefined) return [reply.status ?? 200, reply.body];
  if (reply.status) return [reply.status, { error: { message: reply.error ?? 'Scripted error' } }];
  if (embeds) {
    const vectors = request.body.input.map((text) => bagOfWords(text, model.embeddingWidth));
    return [200, { data: vectors.map((embedding, index) => ({ index, embedding })) }];
  }
  const content = reply.refusal
    ? null
    : (reply.text ?? JSON.stringify(reply.json ?? wellBehaved(request)));
  const message = { role: 'assistant', content, refusal: reply.refusal ?? null };
  const tokens = (text: string | null) => Math.ceil((text?.length ?? 0) / 4);
  return [
    200,
    {
      choices: [{ index: 0, message, finish_reason: reply.finishReason ?? 'stop' }],
      usage: { prompt_tokens: tokens(request.text), completion_tokens: tokens(content) },
    },
  ];
}
