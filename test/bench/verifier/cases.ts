import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { z } from 'zod';
import { MessageId } from '#contracts';
import type { Candidate } from '#contracts';
import { parseMoment } from '#domain';
import type { Turn } from '#domain';
import { CHANGES } from './changes.js';

const TURNS_BEFORE = 3;

const Message = z.object({
  id: z.string(),
  name: z.string(),
  content: z.string(),
  timestamp: z.string(),
});
const Profile = z.object({
  profile: z.string(),
  sessions: z.array(z.object({ messages: z.array(Message) })),
  facts: z.array(
    z.object({ content: z.string(), subject: z.string(), evidence: z.array(z.string()) }),
  ),
});
type Profile = z.infer<typeof Profile>;

export interface Case {
  /** `true`, or the name of the change that made it false. */
  kind: string;
  candidate: Candidate;
  turns: Turn[];
}

export function readProfiles(path: string): Profile[] {
  const lines = gunzipSync(readFileSync(path)).toString().trim().split('\n');
  return lines.map((line) => Profile.parse(JSON.parse(line)));
}

/** A Lehmer generator: the same changes on every run. */
function seeded(seed: number) {
  return () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** Each fact with its evidence quoted whole, and its changed copies. */
export function casesOf({ sessions, facts }: Profile): Case[] {
  const random = seeded(1);
  const messages = sessions.flatMap((session) => session.messages);
  const all = messages.map(({ name, content, timestamp }, index): Turn => ({
    id: MessageId.parse(`00000000-0000-4000-8000-${String(index).padStart(12, '0')}`),
    origin: 'human',
    speaker: name,
    text: content,
    said: parseMoment(timestamp),
  }));
  return facts.flatMap(({ content, subject, evidence }) => {
    const cited = evidence.map((id) => messages.findIndex((message) => message.id === id));
    if (cited.length === 0 || cited.includes(-1)) return [];
    const turns = all.filter((_, at) =>
      cited.some((index) => at <= index && at >= index - TURNS_BEFORE),
    );
    const citations = cited.map((index) => ({
      messageId: all[index]!.id,
      quote: all[index]!.text,
    }));
    const candidate: Candidate = { content, subject, type: 'fact', occurredAt: null, citations };
    const other = messages.find(({ name }) => name !== subject)!.name;
    const changed = Object.entries(CHANGES).flatMap(([kind, change]) => {
      const text = change(content, subject, other, random);
      const about = kind === 'person' ? other : subject;
      return text === null
        ? []
        : [{ kind, candidate: { ...candidate, content: text, subject: about }, turns }];
    });
    return [{ kind: 'true', candidate, turns }, ...changed];
  });
}
