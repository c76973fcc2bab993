/* eslint-disable @typescript-eslint/no-explicit-any -- tests look into requests freely */
import { text as readText } from 'node:stream/consumers';
import { listen } from './loopback.js';

export interface Step {
  readonly text?: string;
  readonly call?: { readonly name: string; readonly arguments: string };
  readonly status?: number;
  /** A stream stops half way, and stays open. */
  readonly stalls?: boolean;
}

/**
 * The model that an agent talks to, as opposed to Annals' own: both of OpenAI's APIs, with tool calls
 * and streams. It takes its steps in order, and then numbers its replies.
 */
export async function startAgentModel() {
  const requests: any[] = [];
  const steps: Step[] = [];
  const server = await listen(async (request, response) => {
    const body = JSON.parse(await readText(request));
    const number = requests.push(body);
    const step = steps.shift() ?? { text: `Reply ${number}.` };
    const { whole, events } = (request.url === '/v1/responses' ? responses : chat)(step, number);
    const type = body.stream && !step.status ? 'text/event-stream' : 'application/json';
    response.writeHead(step.status ?? 200, {
      'content-type': type,
      'x-request-id': `request-${number}`,
      'retry-after-ms': '1',
    });
    if (step.status) return response.end(JSON.stringify({ error: { message: 'Scripted error' } }));
    if (!body.stream) return response.end(JSON.stringify(whole));
    for (const event of step.stalls ? events.slice(0, -2) : events)
      response.write(`data: ${JSON.stringify(event)}\n\n`);
    return step.stalls || response.end('data: [DONE]\n\n');
  });
  return { url: `${server.url}/v1`, close: server.close, requests, steps };
}

const halves = (text: string) => [text.slice(0, text.length / 2), text.slice(text.length / 2)];

function chat({ text, call }: Step, number: number) {
  const head = { id: `chat-${number}`, created: 1, model: 'scripted' };
  const finish_reason = call ? 'tool_calls' : 'stop';
  const called = { id: `call-${number}`, type: 'function', function: call };
  const message = {
    role: 'assistant',
    content: text ?? null,
    ...(call && { tool_calls: [called] }),
  };
  const deltas = [
    { role: 'assistant' },
    ...(text ? halves(text).map((content) => ({ content })) : []),
    ...(call
      ? [
          { ...called, function: { name: call.name, arguments: '' } },
          ...halves(call.arguments).map((half) => ({ function: { arguments: half } })),
        ].map((piece) => ({ tool_calls: [{ index: 0, ...piece }] }))
      : []),
  ];
  const choices = [...deltas.map((delta) => ({ delta })), { delta: {}, finish_reason }];
  return {
    whole: { ...head, object: 'chat.completion', choices: [{ index: 0, message, finish_reason }] },
    events: choices.map((choice) => ({
      ...head,
      object: 'chat.completion.chunk',
      choices: [{ index: 0, finish_reason: null, ...choice }],
    })),
  };
}

function responses({ text = '', call }: Step, number: number) {
  const part = (text: string) => ({ type: 'output_text', text, annotations: [] });
  const item = call
    ? { type: 'function_call', call_id: `call-${number}`, ...call }
    : { type: 'message', role: 'assistant', content: [part(text)] };
  const output = [{ id: `item-${number}`, status: 'completed', ...item }];
  const whole = { id: `response-${number}`, object: 'response', status: 'completed', output };
  const at = { item_id: `item-${number}`, output_index: 0, content_index: 0 };
  const events = [
    { type: 'response.created', response: { ...whole, status: 'in_progress', output: [] } },
    {
      type: 'response.output_item.added',
      ...at,
      item: { ...output[0], ...(!call && { content: [] }) },
    },
    ...(call
      ? []
      : [
          { type: 'response.content_part.added', ...at, part: part('') },
          ...halves(text).map((delta) => ({ type: 'response.output_text.delta', ...at, delta })),
        ]),
    { type: 'response.completed', response: whole },
  ];
  return { whole, events: events.map((event, index) => ({ ...event, sequence_number: index })) };
}
