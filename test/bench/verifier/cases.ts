import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { z } from 'zod';
import { MessageId } from '#contracts';
import type { Candidate } from '#contracts';
import { parseMoment } from '#domain';
import type { Turn } from '#domain';
import { CHANGES, pick } from './changes.js';
import { depictedIn, thingsIn } from './things.js';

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
  /** The same for a fact and its copies. */
  fact: object;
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
  const sessionOf = sessions.flatMap((session) => session.messages.map(() => session));
  const citing = (cited: number[]) => ({
    turns: all.filter((_, at) => cited.some((index) => at <= index && at >= index - TURNS_BEFORE)),
    citations: cited.map((index) => ({ messageId: all[index]!.id, quote: all[index]!.text })),
  });
  const depicted = depictedIn(all.map(({ text }) => text));
  const located = facts.flatMap((fact) => {
    const cited = fact.evidence.map((id) => messages.findIndex((message) => message.id === id));
    if (cited.length === 0 || cited.includes(-1)) return [];
    const things = thingsIn(
      fact.content,
      cited.map((index) => all[index]!.text).join(' '),
      depicted,
    );
    return [{ fact, cited, things }];
  });
  const allThings = [...new Set(located.flatMap(({ things }) => things))];

  return located.flatMap(({ fact, cited, things }) => {
    const { content, subject } = fact;
    const copy = (kind: string, text: string | null, about = subject, sources = cited): Case[] => {
      if (text === null) return [];
      const { turns, citations } = citing(sources);
      const candidate: Candidate = {
        content: text,
        subject: about,
        type: 'fact',
        occurredAt: null,
        citations,
      };
      return [{ kind, fact, candidate, turns }];
    };
    const other = messages.find(({ name }) => name !== subject)!.name;
    const around = [content, ...citing(cited).turns.map(({ text }) => text)]
      .join(' ')
      .toLowerCase();
    const thing = pick(things, random);
    const stranger = pick(
      allThings.filter((noun) => !around.includes(noun)),
      random,
    )!;
    const elsewhere = [...messages.keys()].filter(
      (at) =>
        messages[at]!.name === messages[cited[0]!]!.name &&
        cited.every((index) => sessionOf[index] !== sessionOf[at]),
    );
    return [
      ...copy('true', content),
      ...Object.entries(CHANGES).flatMap(([kind, change]) =>
        copy(kind, change(content, subject, other, random), kind === 'person' ? other : subject),
      ),
      ...copy(
        'thing',
        thing ? content.replaceAll(new RegExp(`\\b${thing}\\b`, 'g'), stranger) : null,
      ),
      ...copy('citation', content, subject, [pick(elsewhere, random)!]),
    ];
  });
}
