import { countTokens } from 'gpt-tokenizer';
import {
  type ScriptedRequest,
  startScriptedModel,
  wellBehaved,
} from '../../support/scripted-model.js';
import { ingest } from './clients.js';
import { questionsFor, SESSION_MESSAGES, sessionsOf } from './conversations.js';
import { bytesOf } from './bytes.js';
import type { Shelf } from './shelf.js';

const SESSIONS = 20;
const RECALLS = 20;

export type ChatCosts = Awaited<ReturnType<typeof measureChatCosts>>;

/** The prompts are the real ones. The replies are a script's, which keeps every user's message. */
export async function measureChatCosts(shelf: Shelf) {
  await shelf.stock('empty', null, bytesOf);
  const model = await startScriptedModel();
  const chat = { OPENAI_BASE_URL: model.url, ANNALS_LLM_MODEL: 'scripted' };
  try {
    return await shelf.onCopyOf(
      'empty',
      async ({ server }) => {
        const api = server.profile('chat');
        for (const session of sessionsOf('chat', 0, SESSIONS)) await ingest(api, session);
        const message = costOf(model.requests.splice(0), SESSIONS * SESSION_MESSAGES);
        for (const { query } of questionsFor('chat', SESSIONS, RECALLS)) await api.recall(query);
        return { message, recall: costOf(model.requests, RECALLS) };
      },
      chat,
    );
  } finally {
    await model.close();
  }
}

function costOf(requests: ScriptedRequest[], count: number) {
  const tokensOf = (textOf: (request: ScriptedRequest) => string) =>
    requests.reduce((sum, request) => sum + countTokens(textOf(request)), 0) / count;
  return {
    calls: requests.length / count,
    promptTokens: tokensOf(
      ({ body }) =>
        body.messages.map(({ content }) => content).join('\n') +
        JSON.stringify(body.response_format ?? ''),
    ),
    replyTokens: tokensOf((request) => JSON.stringify(wellBehaved(request))),
  };
}
