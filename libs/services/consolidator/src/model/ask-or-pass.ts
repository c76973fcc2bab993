import type { Usage } from '#contracts';
import { calendarDateOf, gistOf, type MemorySpan, truncate } from '#domain';
import { type ChatModel, ModelError, type Prompt } from '#models';

const MAX_TEXT: number = 500;

/** A null reply when the model cannot answer this input: the rules' own findings then stand. */
export async function askOrPass<Reply>(
  model: ChatModel,
  prompt: Prompt<Reply>,
  data: string,
  signal?: AbortSignal,
): Promise<{ reply: Reply | null; usage: Usage }> {
  try {
    return await model.ask(prompt, data, signal);
  } catch (error) {
    if (!(error instanceof ModelError) || !error.dependsOnInput) throw error;
    return { reply: null, usage: error.usage };
  }
}

/** A memory as the model sees it. */
export function presentMemory(span: MemorySpan): object {
  const { wording, latest } = gistOf(span);
  const { content, classification } = wording.said;
  const { subject, type } = classification;
  return { subject, type, said: calendarDateOf(latest.said), text: truncate(content, MAX_TEXT) };
}
