import { onTestFinished } from 'vitest';
import type { ChatModelOptions } from '../chat/chat-model.js';
import { type Script, startScriptedModel } from './server.fixtures.js';

/** A scripted server that lasts as long as the test, and the options that reach it. */
export async function scriptedOptions(script?: Script, changes: Partial<ChatModelOptions> = {}) {
  const server = await startScriptedModel(script);
  onTestFinished(() => server.close());
  const options: ChatModelOptions = {
    model: 'deploy-7',
    baseUrl: server.url,
    timeoutMs: 60_000,
    maxOutputTokens: 4_096,
    concurrency: 4,
    structuredOutput: 'auto',
    tokenParameter: 'auto',
    ...changes,
  };
  return { options, server, requests: server.requests };
}
