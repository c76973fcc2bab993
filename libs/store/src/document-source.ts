import { crc32 } from 'node:zlib';
import type { ProfileId } from '#contracts';
import {
  gistOf,
  type MemoryDocument,
  type MemorySpan,
  type MessageDocument,
  type SearchDocument,
} from '#domain';
import type { Head } from '#log';
import type { Changes, DocumentSource, Mark } from '#search';
import type { ProfileHandle } from './profile-handle.js';
import type { ProfileView } from './profile-view.js';
import { idsByKind } from './tables/documents.js';
import type { StoredMessage } from './tables/message-set.js';
import { Tags } from './tags.js';
import { unpackVectors } from './vectors.js';

const PAGE: number = 500;

type Unindexed<Document> = Omit<Document, 'version' | 'vectors'>;

/** A profile's documents for a search index, with the vectors of one embedding model only. */
export class StoredDocuments implements DocumentSource {
  readonly profileId: ProfileId;
  readonly head: Mark;

  constructor(
    private readonly profile: ProfileHandle,
    head: Head,
    private readonly model: string,
  ) {
    this.profileId = profile.id;
    this.head = this.markOf(head);
  }

  async changesSince(mark: Mark | null): Promise<Changes> {
    return this.profile.read(async (view) => {
      const head = this.markOf(await view.stream.head());
      const reset = mark?.epoch !== head.epoch;
      const documents = await this.changedAfter(view, reset ? 0 : mark.version);
      const more = documents.length >= PAGE;
      const version = more ? (documents.at(-1)?.version ?? 0) : head.version;
      return { mark: { epoch: head.epoch, version }, reset, documents, more };
    });
  }

  /** Another model's vectors make another index, just as a rebuild does. */
  private markOf({ epoch, version }: Head): Mark {
    return { epoch: crc32(`${epoch} ${this.model}`), version };
  }

  private async changedAfter(view: ProfileView, version: number): Promise<SearchDocument[]> {
    const rows = await view.documents.changedAfter(version, this.model, PAGE);
    const { messageIds, memoryIds } = idsByKind(rows);
    const loaded = await view.messages.load(messageIds);
    const messages = messageIds.map((id) => loaded.get(id));
    const sessionName = await view.sessions.namesOf(messages.map(({ sessionId }) => sessionId));
    const tags = new Tags(view.key);
    const documents = new Map(
      [
        ...messages.map((message) =>
          messageDocument(message, tags.ofMessage(message, sessionName(message.sessionId))),
        ),
        ...(await view.memories.load(memoryIds)).map((span) => memoryDocument(span, tags)),
      ].map((document) => [document.id, document]),
    );
    return rows.map(({ id, changed, vectors }) => {
      const document = documents.get(id);
      if (!document) throw new Error(`Document ${id} has no content. Run annals rebuild.`);
      return { ...document, version: changed, vectors: vectors ? unpackVectors(vectors) : [] };
    });
  }
}

function messageDocument(
  message: StoredMessage,
  tags: readonly string[],
): Unindexed<MessageDocument> {
  const { id, sessionId, position, text, said, recordedAt, origin, speaker, outdatedAt } = message;
  const place = { messageId: id, sessionId, position };
  return { kind: 'message', id, place, text, said, recordedAt, origin, speaker, outdatedAt, tags };
}

function memoryDocument(span: MemorySpan, tags: Tags): Unindexed<MemoryDocument> {
  const gist = gistOf(span);
  const { content, classification, origin, occurredAt } = gist.wording.said;
  const { type, subject, topicKey, entities, questions } = classification;
  const keywords = [...new Set(gist.sayings.flatMap((saying) => saying.classification.keywords))];
  return {
    kind: 'memory',
    id: span.id,
    text: content,
    said: gist.latest.said,
    recordedAt: gist.recordedAt,
    tags: tags.ofMemory(gist),
    ...{ type, subject, topicKey, entities, keywords, questions, origin, occurredAt },
    importance: gist.importance,
    sources: gist.cited.map(({ messageId, sessionId, position }) => ({
      messageId,
      sessionId,
      position,
    })),
    validFrom: span.validFrom,
    validTo: span.validTo,
    expiresAt: gist.latest.expiresAt,
  };
}
