import { onTestFinished } from 'vitest';
import { ChatModel, type ChatModelOptions } from '../chat/chat-model.js';
import { type Script, startScriptedModel } from './server.fixtures.js';

/** A ChatModel on a scripted server that lasts as long as the test. */
export async function scriptedChat(script?: Script, options: Partial<ChatModelOptions> = {}) {
  const server = await startScriptedModel(script);
  onTestFinished(() => server.close());
  const model = new ChatModel({
    model: 'deploy-7',
    baseUrl: server.url,
    timeoutMs: 60_000,
    maxOutputTokens: 4_096,
    concurrency: 4,
    structuredOutput: 'auto',
    tokenParameter: 'auto',
    ...options,
  });
  return { model, server, requests: server.requests };
}
