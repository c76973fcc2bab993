import { LineWriter } from '#log';
import type { ProfileApi } from '../support/api.js';

const QUESTIONS = ['Where does Ada live?', 'What do I keep?', 'Which instrument?'];

/** All that a profile answers, but for what depends on the moment of asking or on the profile's own id. */
export async function answersOf(profile: ProfileApi) {
  const memories = await profile.memories('status=all');
  const sessions = await profile.every('sessions');
  const answers = {
    memories,
    histories: await Promise.all(memories.map(({ id }) => profile.history(id))),
    sessions,
    messages: await Promise.all(sessions.map(({ id }) => profile.messages(id))),
    recalls: await Promise.all(
      QUESTIONS.map(async (question) =>
        (await profile.recall(question)).results.map(({ id, content, outdated, sources }) => ({
          id,
          content,
          outdated,
          sources,
        })),
      ),
    ),
  };
  return JSON.parse(
    JSON.stringify(answers, (key, value) => (key === 'strength' ? undefined : value)),
  );
}

/* eslint-disable @typescript-eslint/no-explicit-any -- tests look into files freely */
export function linesOf(file: string): any[] {
  return file
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** A backup or an export with its lines changed, under a trailer that fits them. */
export function edited(file: string, change: (lines: any[]) => unknown) {
  const lines = linesOf(file).slice(0, -1);
  change(lines);
  const writer = new LineWriter();
  return lines.map((line) => writer.line(line)).join('') + writer.end();
}
