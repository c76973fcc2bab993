import { stripInjected } from '#wire';

/** The most that surely fits the server's megabyte. */
const LONGEST: number = 300_000;

/** One thing said or done, as Chat Completions has it. Every framework's messages come to these. */
export interface Said {
  readonly role: 'user' | 'assistant' | 'tool';
  readonly content?: string;
  readonly name?: string | undefined;
  readonly tool_call_id?: string;
  readonly tool_calls?: readonly [{ id: string; function: { name: string; arguments: string } }];
}

function own(text: string): string {
  return stripInjected(text).trim().slice(0, LONGEST);
}

export function words(role: 'user' | 'assistant', text: string, name?: string): Said[] {
  const content = own(text);
  return content === '' ? [] : [{ role, content, name }];
}

export function toolCall(id: string, name: string, input: unknown): Said[] {
  const written = own(typeof input === 'string' ? input : JSON.stringify(input ?? {}));
  return [{ role: 'assistant', tool_calls: [{ id, function: { name, arguments: written } }] }];
}

export function toolResult(id: string, text: string): Said[] {
  const content = own(text);
  return content === '' ? [] : [{ role: 'tool', tool_call_id: id, content }];
}
