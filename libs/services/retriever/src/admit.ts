import { type CitedMessage, DocumentId, MemoryId, MessageId } from '#contracts';
import {
  claimEndOf,
  gistOf,
  holds,
  mayBeRecalled,
  type MemorySpan,
  quotable,
  type Ranked,
  type Scope,
  servable,
} from '#domain';
import { idsByKind, type ProfileView, type StoredMessage } from '#store';

/** So that a few refusals need no second round trip. */
const SPARE: number = 4;

export type Found =
  | {
      readonly kind: 'memory';
      readonly span: MemorySpan;
      /** Its sources, less the words that a forgotten memory quotes too. */
      readonly cited: readonly CitedMessage[];
      /** It has expired, and only the archive has it. */
      readonly outdated: boolean;
    }
  | {
      readonly kind: 'message';
      readonly message: StoredMessage;
      readonly sessionName: string;
      readonly outdated: boolean;
    };

export interface Admitted {
  readonly ranked: Ranked;
  readonly found: Found;
}

/** Search proposes and the store decides, so an index that lags serves nothing that is superseded. */
export async function admit(
  view: ProfileView,
  ranking: readonly Ranked[],
  limit: number,
  scope: Scope,
): Promise<Admitted[]> {
  const admitted = new Map<DocumentId, Admitted>();
  for (let next = 0; next < ranking.length && admitted.size < limit;) {
    const batch = ranking.slice(next, (next += limit - admitted.size + SPARE));
    const first = await look(view, idsByKind(batch), scope);
    // An id does not say its kind, so each that may stand in is tried as both.
    const standIns = batch.filter(({ id }) => !first.has(id)).flatMap(({ standsFor }) => standsFor);
    const others = await look(
      view,
      {
        memoryIds: standIns.map((id) => MemoryId.parse(id)),
        messageIds: standIns.map((id) => MessageId.parse(id)),
      },
      scope,
    );
    for (const ranked of batch) {
      const found =
        first.get(ranked.id) ?? ranked.standsFor.map((id) => others.get(id)).find(Boolean);
      if (!found) continue;
      const id = found.kind === 'memory' ? found.span.id : found.message.id;
      if (!admitted.has(id)) admitted.set(id, { ranked, found });
    }
  }
  return [...admitted.values()].slice(0, limit);
}

async function look(
  view: ProfileView,
  { memoryIds, messageIds }: { memoryIds: MemoryId[]; messageIds: MessageId[] },
  scope: Scope,
): Promise<Map<DocumentId, Found>> {
  const { asOf, knownAt } = scope;
  const found = new Map<DocumentId, Found>();
  const spans = await (knownAt === null
    ? view.memories.load(memoryIds)
    : view.memories.knownAt(knownAt, memoryIds, messageIds));
  const served = spans
    .filter((span) => mayBeRecalled(span, scope))
    .map((span) => ({ span, sources: gistOf(span).cited }));
  const muted = await view.messages.mutedAmong(
    served.flatMap(({ sources }) => sources.map(({ messageId }) => messageId)),
  );
  for (const { span, sources } of served) {
    const cited = sources.map((source) => {
      const message = muted.find(({ id }) => id === source.messageId);
      return message ? { ...source, quote: quotable(source.quote, message) } : source;
    });
    const outdated = !holds(span, asOf, knownAt ?? scope.now);
    for (const { id } of span.assertions) found.set(id, { kind: 'memory', span, cited, outdated });
  }

  const loaded = await view.messages.load(messageIds);
  const messages = messageIds.flatMap((id) => loaded.find(id) ?? []);
  const nameOf = await view.sessions.namesOf(messages.map(({ sessionId }) => sessionId));
  for (const message of messages) {
    const text = servable(message);
    if (text === null) continue;
    const outdatedAt =
      knownAt === null ? message.outdatedAt : outdatedAsKnown(message, spans, knownAt);
    const outdated = outdatedAt !== null && (asOf === null || outdatedAt <= asOf);
    found.set(message.id, {
      kind: 'message',
      message: { ...message, text },
      sessionName: nameOf(message.sessionId),
      outdated,
    });
  }
  return found;
}

function outdatedAsKnown(
  { id, revisedAt }: StoredMessage,
  spans: readonly MemorySpan[],
  knownAt: number,
): number | null {
  const byId = new Map(spans.map((span) => [span.id, span]));
  const ends = spans
    .filter(({ assertions }) =>
      assertions.some(({ said }) => !said.derivation && said.sources[0].messageId === id),
    )
    .flatMap((span) => claimEndOf(span, byId) ?? []);
  if (revisedAt !== null && revisedAt <= knownAt) ends.push(revisedAt);
  return ends.length > 0 ? Math.min(...ends) : null;
}
