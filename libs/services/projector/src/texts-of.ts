import { gistOf, textsToEmbedForMemory, textsToEmbedForMessage } from '#domain';
import { type DocumentRow, idsByKind, type ProfileView } from '#store';

export interface Embeddable {
  readonly id: DocumentRow['id'];
  /** The vault row that has its words. */
  readonly textId: string;
  /** Every row that has lent words to `texts`. */
  readonly derivedFrom: readonly string[];
  readonly texts: readonly string[];
}

export async function textsOf(
  view: ProfileView,
  documents: readonly DocumentRow[],
): Promise<Embeddable[]> {
  const { messageIds, memoryIds } = idsByKind(documents);
  const messages = await view.messages.load(messageIds, 1);
  const memories = await view.memories.load(memoryIds);
  return [
    ...messageIds.map((id): Embeddable => {
      const message = messages.get(id);
      const before = messages.before(message);
      const texts = textsToEmbedForMessage(message, before[0] ?? null);
      return { id, textId: id, derivedFrom: [id, ...before.map((previous) => previous.id)], texts };
    }),
    ...memories.map((span): Embeddable => {
      const { id: textId, said } = gistOf(span).wording;
      const texts = textsToEmbedForMemory({ ...said.classification, content: said.content });
      return { id: span.id, textId, derivedFrom: [textId], texts };
    }),
  ];
}
