import { randomUUID } from 'node:crypto';
import { type Event, IngestionId, type MessageEntry } from '#contracts';
import {
  batchesWithin,
  buriedBy,
  identify,
  isHuman,
  type KnownMessages,
  type PlacedTurn,
} from '#domain';
import type { ProfileTransaction } from '#store';
import { type Conversation, type Incoming, withIdentity } from './incoming.js';
import { holdInstructions } from './quarantine/hold-instructions.js';
import { SessionWriter } from './session-writer.js';

/** An event holds this much text at most, counting each message as at least a hundredth of it. */
const EVENT_CHARACTERS: number = 200_000;
export const NOTHING_KNOWN: KnownMessages = { keys: new Map(), fingerprints: new Map(), length: 0 };

interface Added {
  readonly entry: MessageEntry;
  readonly turn: PlacedTurn;
  readonly characters: number;
}

/** Stores what is new in a conversation. Once the transaction commits, it will be worked through. */
export async function acceptConversation(
  transaction: ProfileTransaction,
  conversation: Conversation,
  ingestionId: IngestionId = IngestionId.parse(randomUUID()),
): Promise<IngestionId> {
  const { sessionName, skipped, urgent } = conversation;
  const sent = conversation.messages.map((message) =>
    withIdentity(message, sessionName, transaction.key),
  );
  const isBuried = buriedBy(
    transaction.head.epoch === 0 ? [] : await transaction.erased.tombstonesFor(sent),
  );
  const incoming = sent.filter((message) => !isBuried(message));
  const session = await SessionWriter.open(transaction, sessionName);
  const known = session.stored && (await transaction.messages.matching(session.stored, incoming));
  const identities = identify(incoming, known ?? NOTHING_KNOWN);
  // An event's id is unique only within its source, so a message that borrowed it revises none.
  const [only] = incoming;
  if (conversation.idLentBy !== undefined && only && identities[0] === 'revision') {
    incoming[0] = {
      ...only,
      key: transaction.key.hash('lent id', only.key, conversation.idLentBy),
    };
    identities[0] = 'new';
  }

  const duplicates = incoming.filter((_, index) => identities[index] === 'duplicate');
  const originals = [...new Set(duplicates.map(({ fingerprint }) => fingerprint))].flatMap(
    (fingerprint) => known?.ingestionsOf(fingerprint) ?? [],
  );
  const follows = await transaction.ingestions.pendingAmong([...new Set(originals)]);
  const added = incoming.flatMap((message, index) =>
    identities[index] === 'duplicate'
      ? []
      : addParts(session, message, identities[index] === 'revision', conversation, transaction.now),
  );

  const batches = batchesWithin(added, EVENT_CHARACTERS, ({ characters }) =>
    Math.max(characters, EVENT_CHARACTERS / 100),
  );
  // With nothing new, a caller who waits still ends the gathering of the turns that they sent before.
  if (batches.length === 0 && urgent && follows.length > 0) batches.push([]);

  const counts = {
    accepted: incoming.length - duplicates.length,
    duplicates: duplicates.length + sent.length - incoming.length,
    skipped,
  };
  const events: Event[] = [
    { type: 'ingestion.accepted', data: { ingestionId, ...counts, follows } },
  ];
  for (const batch of batches) {
    const messages = batch.map(({ entry }) => entry);
    const characters = batch.reduce((sum, each) => sum + each.characters, 0);
    events.push({
      type: 'conversation.ingested',
      data: { ingestionId, sessionId: session.id, messages, characters, urgent },
    });
  }
  if (batches.length === 0 && follows.length === 0) {
    events.push({ type: 'ingestion.completed', data: { ingestionId, status: 'done' } });
  }
  const turns = added.map(({ turn }) => turn);
  const held = holdInstructions(transaction, ingestionId, turns, conversation.holdsHumans ?? false);
  await transaction.append([...events, ...held]);
  return ingestionId;
}

function addParts(
  session: SessionWriter,
  message: Incoming,
  isRevision: boolean,
  conversation: Conversation,
  now: number,
): Added[] {
  const { id: callerId, role, key, fingerprint } = message;
  const { sessionName, metadata } = conversation;
  const said = message.said ?? message.carried ?? conversation.said;
  const hasPerson = message.parts.some(({ origin }) => isHuman(origin));
  return message.parts.map(({ origin, text }, index) => {
    // A person's name is not lent to what a tool or the assistant says in the same message.
    const ofOthers = index === 0 || !hasPerson ? message.speaker : null;
    const speaker = isHuman(origin) ? (message.speaker ?? conversation.speaker ?? null) : ofOthers;
    const entry = session.add(
      { callerId, role, speaker, text, metadata, key, fingerprint },
      {
        origin,
        said: said ?? { at: now, offsetMinutes: 0 },
        timeAssumed: said === null,
        // The first part stands for the whole message.
        inSequence: message.inSequence && index === 0,
        revises: isRevision && index === 0,
      },
    );
    const turn = {
      ...entry,
      sessionId: session.id,
      sessionName,
      callerId,
      speaker,
      text,
      metadata,
    };
    return { entry, turn, characters: text.length };
  });
}
