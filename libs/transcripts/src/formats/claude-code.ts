import type { PartOrigin } from '#contracts';
import { isAbsent, isObject, type JsonObject, objectOr } from '../json-value.js';
import type { RawPart } from '../parts.js';
import { readAnthropicBlock } from './anthropic.js';
import { readContent, type Reader, textPart, type Turn, typeOf } from './reader.js';

const LINE =
  /^(?:attachment|queue-operation|file-history-snapshot|progress|(?:ai|custom)-title|last-prompt)$/;
const WRAPPER =
  /<(local-command-[a-z]+|bash-[a-z]+|command-[a-z]+|task-notification|system-reminder|ide_[a-z_]+|[a-z-]{1,40}-hook)>/g;
const INTERRUPTED = /^\[Request interrupted by user[^\]]{0,40}\]$/;

/** A user's turn also holds, in tags, what commands printed and what the editor told the model. */
function unwrapped(part: RawPart): RawPart[] {
  if (part?.origin !== 'human') return [part];
  const { text } = part;
  if (INTERRUPTED.test(text)) return [null];
  const parts: RawPart[] = [];
  const unclosed = new Set<string>();
  let done = 0;
  for (const { 0: opening, 1: tag = '', index } of text.matchAll(WRAPPER)) {
    if (index < done || unclosed.has(tag)) continue;
    const end = text.indexOf(`</${tag}>`, index);
    if (end < 0) {
      unclosed.add(tag);
      if (unclosed.size > 16) break;
      continue;
    }
    const inner = text.slice(index + opening.length, end);
    parts.push(textPart(text.slice(done, index).trim(), 'human'));
    if (tag === 'command-args') parts.push(textPart(inner, 'human'));
    else parts.push(/^bash-|-std/.test(tag) ? textPart(inner, 'tool') : null);
    done = end + opening.length + 1;
  }
  return done === 0 ? [part] : [...parts, textPart(text.slice(done).trim(), 'human')];
}

function isByMachine({ isMeta, isSynthetic, origin }: JsonObject): boolean {
  const { kind = 'human' } = objectOr(origin);
  return isMeta === true || isSynthetic === true || kind !== 'human';
}

function readWords(content: unknown, origin: PartOrigin, field: string): RawPart[] {
  return readContent(content, origin, field, readAnthropicBlock).flatMap(unwrapped);
}

function readHook(input: JsonObject, field: string): Turn | null {
  const {
    prompt,
    source = 'user',
    last_assistant_message: reply,
    compact_summary: summary,
  } = input;
  if (!isAbsent(input.agent_id)) return null;
  if (input.hook_event_name === 'UserPromptSubmit' && source === 'user')
    return { role: 'user', parts: readWords(prompt, 'human', `${field}.prompt`) };
  if (input.hook_event_name === 'Stop')
    return { role: 'assistant', parts: [textPart(reply, 'assistant')] };
  return isAbsent(summary) ? null : { role: 'user', parts: [textPart(summary, 'summary')] };
}

function readLine(line: JsonObject, field: string): Turn | null {
  if (line.type === 'attachment') {
    const attachment = objectOr(line.attachment);
    const { type, commandMode = 'prompt', prompt } = attachment;
    const isTyped = type === 'queued_command' && commandMode === 'prompt';
    if (!isTyped || isByMachine(attachment) || isByMachine(line)) return null;
    return { role: 'user', parts: readWords(prompt, 'human', `${field}.attachment.prompt`) };
  }
  const { content } = objectOr(line.message);
  const at = `${field}.message.content`;
  if (line.type === 'assistant' && line.isApiErrorMessage !== true)
    return { role: 'assistant', parts: readWords(content, 'assistant', at) };
  if (line.type !== 'user') return null;
  const parts = readWords(content, line.isCompactSummary === true ? 'summary' : 'human', at);
  const kept = isByMachine(line) ? parts.filter((part) => part?.origin !== 'human') : parts;
  return { role: 'user', parts: kept };
}

export const claudeCode: Reader = {
  marks: (line) =>
    !('role' in line) &&
    ('hook_event_name' in line ||
      LINE.test(typeOf(line)) ||
      ('type' in line && ('parentUuid' in line || 'leafUuid' in line)) ||
      ('type' in line && 'sessionId' in line && !('content' in line || 'text' in line)) ||
      ('type' in line && 'session_id' in line && 'uuid' in line) ||
      (/^(?:user|assistant)$/.test(typeOf(line)) && isObject(line.message))),

  read(line, field) {
    if ('hook_event_name' in line) return readHook(line, field);
    // In a subagent's talk, the user is the agent that started it.
    if (line.isSidechain === true || !isAbsent(line.parent_tool_use_id)) return null;
    const turn = readLine(line, field);
    return turn && { ...turn, id: objectOr(line.forkedFrom).messageUuid ?? line.uuid ?? null };
  },

  write: (_, content) => ({ type: 'user', message: { role: 'user', content } }),
};
