import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { z } from 'zod';
import { parseMoment } from '#domain';
import type { Turn } from '#domain';
import { messageId } from './write-path.js';

const Message = z.object({
  id: z.string(),
  role: z.string(),
  name: z.string().optional(),
  content: z.string(),
  timestamp: z.string(),
});
const Line = z.object({
  sessions: z.array(z.object({ messages: z.array(Message) })),
  questions: z.array(z.object({ evidence: z.array(z.string()) })),
});

export interface Profile {
  readonly sessions: readonly (readonly Turn[])[];
  /** The turns that some question needs. */
  readonly evidence: readonly Turn[];
}

function profileOf(line: string): Profile {
  const { sessions, questions } = Line.parse(JSON.parse(line));
  const turns = new Map(
    sessions
      .flatMap(({ messages }) => messages)
      .map(({ id, role, name, content, timestamp }, i): [string, Turn] => [
        id,
        {
          id: messageId(i),
          origin: role === 'user' ? 'human' : 'assistant',
          speaker: name ?? null,
          text: content,
          said: parseMoment(timestamp),
        },
      ]),
  );
  const needed = new Set(questions.flatMap(({ evidence }) => evidence));
  return {
    sessions: sessions.map(({ messages }) => messages.map(({ id }) => turns.get(id)!)),
    evidence: [...needed].flatMap((id) => turns.get(id) ?? []),
  };
}

export function readProfiles(path: string): Profile[] {
  return gunzipSync(readFileSync(path)).toString().trim().split('\n').map(profileOf);
}
