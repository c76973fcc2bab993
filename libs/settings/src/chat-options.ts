import type { ChatModelOptions } from '#models';
import type { Settings } from './settings.js';

/** How the settings say that any chat model is reached, and what it may spend. */
export function chatOptionsOf(settings: Settings, model: string): ChatModelOptions {
  return {
    model,
    baseUrl: settings.OPENAI_BASE_URL,
    apiKey: settings.OPENAI_API_KEY,
    timeoutMs: settings.ANNALS_LLM_TIMEOUT_SECONDS * 1000,
    maxOutputTokens: settings.ANNALS_LLM_MAX_OUTPUT_TOKENS,
    concurrency: settings.ANNALS_LLM_CONCURRENCY,
    temperature: settings.ANNALS_LLM_TEMPERATURE,
    structuredOutput: settings.ANNALS_LLM_STRUCTURED_OUTPUT,
    tokenParameter: settings.ANNALS_LLM_TOKEN_PARAMETER,
  };
}
