import type { z } from 'zod';
import { cleanText } from '#domain';
import { ModelError } from '../model-error.js';

const REASONING_START: RegExp = /^\s*<(think|thinking|thought|reasoning)>/;
/** An object's start, or the end of reasoning whose opening tag was in the chat template. */
const LANDMARK: RegExp = /\{\s{0,200}"|<\/(?:think|thinking|thought|reasoning)>/g;

/** The reply's JSON, validated. Nothing is ever repaired or defaulted: that would invent facts. */
export function parseReply<Reply>(content: string, schema: z.ZodType<Reply>): Reply {
  const whole = parseJson(content);
  const values = whole === undefined ? objectsIn(afterReasoning(content)).map(parseJson) : [whole];
  const results = values.filter((value) => value !== undefined).map((v) => schema.safeParse(v));
  // A model that thinks aloud drafts first and answers last.
  const valid = results.findLast((result) => result.success);
  if (valid) return valid.data;

  const issue = results.at(-1)?.error?.issues[0];
  const problem = issue
    ? `does not fit its schema at "${issue.path.join('.')}": ${issue.message}`
    : 'holds no whole JSON object';
  throw new ModelError('unparseable', `The model's reply ${problem}`);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text, (_, value: unknown) =>
      typeof value === 'string' ? cleanText(value) : value,
    );
  } catch {
    return undefined;
  }
}

function afterReasoning(content: string): string {
  const tag = REASONING_START.exec(content)?.[1];
  if (tag === undefined) return content;
  const end = content.indexOf(`</${tag}>`);
  return end < 0 ? '' : content.slice(end);
}

/** The outermost balanced objects, in order; none if the text breaks off inside one. */
function objectsIn(text: string): string[] {
  const landmarks = new RegExp(LANDMARK);
  let objects: string[] = [];
  for (let found = landmarks.exec(text); found; found = landmarks.exec(text)) {
    if (found[0].startsWith('<')) {
      objects = [];
      continue;
    }
    const end = objectEnd(text, found.index);
    if (end === undefined) return [];
    objects.push(text.slice(found.index, end));
    landmarks.lastIndex = end;
  }
  return objects;
}

function objectEnd(text: string, start: number): number | undefined {
  let depth = 0;
  let inString = false;
  for (let i = start; i < text.length; i++) {
    const character = text[i];
    if (character === '"') inString = !inString;
    else if (inString) i += character === '\\' ? 1 : 0;
    else if (character === '{') depth++;
    else if (character === '}' && --depth === 0) return i + 1;
  }
  return undefined;
}
