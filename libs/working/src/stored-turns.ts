import { gistOf, type Spoken, type Stretch, stretchOf } from '#domain';
import type { ProfileView, StoredMessage } from '#store';

/** Stored messages, each with the stretches of it that no summary may hold. */
export async function spokenOf(
  view: ProfileView,
  session: string,
  messages: readonly StoredMessage[],
): Promise<Spoken[]> {
  const outdated = messages.filter((each) => each.outdatedAt !== null && each.revisedAt === null);
  const memories = await view.memories.citingAny(outdated.map(({ id }) => id));
  const endedClaims = memories
    .filter(({ validTo, reason }) => validTo !== null && reason !== 'merged')
    .flatMap((span) => gistOf(span).sayings.map(({ sources }) => sources[0]));

  const endedIn = ({ id, text, outdatedAt, revisedAt }: StoredMessage): Stretch[] => {
    if (outdatedAt === null) return [];
    if (revisedAt !== null) return [{ from: 0, to: text.length }];
    return endedClaims
      .filter(({ messageId }) => messageId === id)
      .map(({ quote }) => stretchOf(quote, text));
  };
  return messages.map((message) => ({
    origin: message.origin,
    speaker: message.speaker,
    text: message.text,
    barred: [...message.withheld, ...endedIn(message)],
    place: { session, turn: message.position },
  }));
}

const OPENING_TURNS: number = 20;
const LATEST_TURNS: number = 400;

/** What people and the assistant said in a session. Of a long one, its opening and its latest turns. */
export async function talkOf(view: ProfileView, session: string): Promise<Spoken[]> {
  const stored = await view.sessions.named(session);
  if (!stored) return [];
  return spokenOf(
    view,
    session,
    await view.messages.talkOf(stored.id, OPENING_TURNS, LATEST_TURNS),
  );
}
