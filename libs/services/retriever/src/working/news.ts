import { MessageId, type NamespaceSettings, type Result } from '#contracts';
import { echoes, tellingWordsOf } from '#domain';
import type { NamedProfile } from '#http';
import type { ProfileView } from '#store';
import { type Entry, readIfConsenting, spokenOf } from '#working';

const TURNS_BACK: number = 4;

/** Recall gives its best however poor, and a prompt is better without what falls far behind. */
const LEAST_SHARE_OF_BEST: number = 0.25;
const LEAST_WORDS: number = 2;

/** What is current, says something, and is not among the messages already. */
export function newsAmong(results: readonly Result[], entries: readonly Entry[]): Result[] {
  const least = LEAST_SHARE_OF_BEST * (results[0]?.score ?? 0);
  return results.filter(({ kind, content, outdated, score }) => {
    if (outdated || score < least) return false;
    if (kind === 'memory') return true;
    const passage = content.replace(/^…|…$/g, '').trim();
    const isSent = entries.some(({ text }) => text.includes(passage));
    return !isSent && tellingWordsOf([passage]).size >= LEAST_WORDS;
  });
}

/** Without the replies that repeat what a person said, where that has been forgotten or superseded since. */
export async function withoutEchoes(
  results: readonly Result[],
  profiles: readonly NamedProfile[],
  settings: NamespaceSettings,
): Promise<Result[]> {
  const replies = results.filter(
    ({ kind, origin }) => kind === 'message' && origin === 'assistant',
  );
  const found = await Promise.all(
    profiles.map(async ({ name, profile }) => {
      const own = replies.filter((reply) => (reply.profile ?? name) === name);
      if (own.length === 0) return [];
      return (await readIfConsenting(profile, settings, (view) => echoesAmong(view, own))) ?? [];
    }),
  );
  const going = new Set(found.flat());
  return results.filter((result) => !going.has(result));
}

async function echoesAmong(view: ProfileView, replies: readonly Result[]): Promise<Result[]> {
  const ids = replies.map(({ id }) => MessageId.parse(id));
  const loaded = await view.messages.load(ids, TURNS_BACK);
  const found: Result[] = [];
  for (const reply of replies) {
    const message = loaded.find(MessageId.parse(reply.id));
    const told = message && loaded.before(message).findLast(({ origin }) => origin === 'human');
    const [spoken] = told ? await spokenOf(view, '', [told]) : [];
    if (spoken && echoes(spoken)(reply.content)) found.push(reply);
  }
  return found;
}
