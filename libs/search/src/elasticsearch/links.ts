import type { DocumentId, MessageId, SessionId } from '#contracts';
import type { Entry } from '../holdings.js';

/** The ways in which one hit leads to other documents, as values of one keyword field. */
export const LINK = {
  id: (id: DocumentId): string => `id:${id}`,
  turn: (sessionId: SessionId, position: number): string => `turn:${sessionId}:${position}`,
  citing: (id: MessageId): string => `citing:${id}`,
  topic: (topic: string): string => `topic:${topic}`,
} as const;

export function linksTo({ features, topic }: Entry): string[] {
  if (features.kind === 'message') {
    return [LINK.id(features.id), LINK.turn(features.place.sessionId, features.place.position)];
  }
  const cited = new Set(features.sources.map(({ messageId }) => LINK.citing(messageId)));
  return [LINK.id(features.id), ...cited, ...(topic === null ? [] : [LINK.topic(topic)])];
}
