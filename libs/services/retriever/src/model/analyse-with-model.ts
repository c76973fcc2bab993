import type { Usage } from '#contracts';
import { type QueryHints, truncate } from '#domain';
import { type ChatModel, dataBlock } from '#models';
import { analysisPrompt, MAX_HINT_LENGTH, MAX_HINTS, MAX_HYPOTHESIS } from './analysis.prompt.js';

const MAX_QUERY: number = 8_192;
const MAX_KEYS_OFFERED: number = 200;

/** Hints for the search. Keys and people are kept only if they were offered or named. */
export async function analyseWithModel(
  model: ChatModel,
  query: string,
  topicKeys: readonly string[],
  signal?: AbortSignal,
): Promise<{ hints: QueryHints; usage: Usage }> {
  const asked = truncate(query, MAX_QUERY);
  const lowered = asked.toLowerCase();
  const offered = keysToOffer(topicKeys, lowered);
  const input = [dataBlock('topics', offered), dataBlock('query', [asked])].join('\n');
  const { reply, usage } = await model.ask(analysisPrompt, input, signal);
  const hints = {
    topicKeys: distinct(reply.topicKeys)
      .filter((key) => offered.includes(key))
      .slice(0, MAX_HINTS.topicKeys),
    terms: distinct(reply.terms)
      .filter((term) => term.length < MAX_HINT_LENGTH)
      .slice(0, MAX_HINTS.terms),
    people: distinct(reply.people)
      .filter((person) => lowered.includes(person.toLowerCase()))
      .slice(0, MAX_HINTS.people),
    hypothesis: truncate(reply.hypothesis.trim(), MAX_HYPOTHESIS),
  };
  return { hints, usage };
}

/** When there are too many, those that share a word with the query go first. */
function keysToOffer(topicKeys: readonly string[], query: string): string[] {
  const keys = distinct(topicKeys).filter((key) => key.length <= MAX_HINT_LENGTH);
  if (keys.length <= MAX_KEYS_OFFERED) return keys;
  const named = keys.filter((key) =>
    key.split(/[^\p{L}\p{N}]+/u).some((word) => word.length > 2 && query.includes(word)),
  );
  return distinct([...named, ...keys]).slice(0, MAX_KEYS_OFFERED);
}

function distinct(texts: readonly string[]): string[] {
  return [...new Set(texts.map((text) => text.trim()))].filter((text) => text !== '');
}
