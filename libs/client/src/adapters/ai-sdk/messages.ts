import type { LanguageModelMiddleware } from 'ai';
import { type Said, toolCall, toolResult, words } from '../turns/said.js';

type Wrap = NonNullable<LanguageModelMiddleware['wrapGenerate']>;
export type Prompt = Parameters<Wrap>[0]['params']['prompt'];
export type Content = Awaited<ReturnType<Wrap>>['content'][number];
type Part = Exclude<Prompt[number]['content'], string>[number];
type Output = Extract<Part, { type: 'tool-result' }>['output'];

/** System prompts, reasoning and files are left out: none becomes a memory. */
export function saidIn(prompt: Prompt): Said[] {
  return prompt.flatMap((message) =>
    message.role === 'system'
      ? []
      : saidBy(message.role === 'user' ? 'user' : 'assistant', message.content),
  );
}

export function saidBy(role: 'user' | 'assistant', parts: readonly (Part | Content)[]): Said[] {
  const texts = parts.flatMap((part) => (part.type === 'text' ? [part.text] : []));
  const acts = parts.flatMap((part) => {
    if (part.type === 'tool-call') return toolCall(part.toolCallId, part.toolName, part.input);
    // The result of a tool that the vendor ran is read when it comes back as history.
    if (part.type !== 'tool-result' || !('output' in part)) return [];
    return toolResult(part.toolCallId, textOf(part.output));
  });
  // A reply's parts are joined as the SDK's `text` has them, which is what most histories keep.
  return [...words(role, texts.join(role === 'user' ? '\n' : '')), ...acts];
}

function textOf(output: Output): string {
  if (output.type === 'execution-denied') return output.reason ?? 'Denied';
  if (output.type === 'content')
    return output.value.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n');
  return typeof output.value === 'string' ? output.value : JSON.stringify(output.value);
}

/** In the user's last message, where it has no system prompt's authority and spoils no cached prefix. */
export function withBlock(prompt: Prompt, block: string): Prompt {
  const last = prompt.findLastIndex(({ role }) => role === 'user');
  return prompt.map((message, index) =>
    block !== '' && index === last && message.role === 'user'
      ? { ...message, content: [{ type: 'text', text: block }, ...message.content] }
      : message,
  );
}
