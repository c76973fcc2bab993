/* eslint-disable @typescript-eslint/no-explicit-any -- one history goes to each framework's types */
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { generateText, streamText, wrapLanguageModel } from 'ai';
import type { ProfileClient } from 'annals/client';
import { memoryMiddleware, type MemoryOptions } from 'annals/client/ai-sdk';
import { withMemory } from 'annals/client/openai';
import OpenAI from 'openai';

export interface Agent {
  readonly modelUrl: string;
  readonly profile: ProfileClient;
  readonly options?: MemoryOptions;
}

export function aiSdkModel({ modelUrl, profile, options }: Agent) {
  const model = createOpenAICompatible({ name: 'scripted', baseURL: modelUrl })('scripted');
  return wrapLanguageModel({ model, middleware: memoryMiddleware(profile, options) });
}

export function openAI({ modelUrl, profile, options }: Agent) {
  return withMemory(new OpenAI({ baseURL: modelUrl, apiKey: 'none' }), profile, options);
}

async function joined<Piece>(stream: AsyncIterable<Piece>, textOf: (piece: Piece) => unknown) {
  let text = '';
  for await (const piece of stream) text += textOf(piece) ?? '';
  return text;
}

const model = 'scripted';

/** Each way of calling a model. Each makes its adapter afresh, as a server does for each request. */
export const WAYS: Record<string, (agent: Agent, messages: any[]) => Promise<unknown>> = {
  generateText: async (agent, messages) =>
    (await generateText({ model: aiSdkModel(agent), system: 'Be brief.', messages })).text,
  streamText: async (agent, messages) =>
    joined(streamText({ model: aiSdkModel(agent), messages }).textStream, (text) => text),
  'chat completions': async (agent, messages) =>
    (await openAI(agent).chat.completions.create({ model, messages })).choices[0]?.message.content,
  'streamed chat completions': async (agent, messages) =>
    joined(
      await openAI(agent).chat.completions.create({ model, messages, stream: true }),
      ({ choices }) => choices[0]?.delta.content,
    ),
  responses: async (agent, input) =>
    (await openAI(agent).responses.create({ model, input })).output_text,
  'streamed responses': async (agent, input) =>
    joined(await openAI(agent).responses.create({ model, input, stream: true }), (event) =>
      event.type === 'response.output_text.delta' ? event.delta : '',
    ),
};
