import {
  AssertionContent,
  type Candidate,
  type CitedMessage,
  type Derivation,
  ExportedVectors,
  LinkContent,
  MemoryId,
  type MessageContent,
  MessageId,
  NoteContent,
  ProposalContent,
  type SessionContent,
  VerdictContent,
} from '#contracts';
import { NOTE_LEFT_OUT, offerVectors, type ProfileTransaction, referencesOf } from '#store';
import type { Archive, Row } from '../read/archive.js';
import type { Fates } from './fates.js';
import type { Scrub } from './judge-derived.js';
import type { Retelling } from './retell.js';

/** Of content, between two writes to the database. */
const HELD_CHARACTERS: number = 2_000_000;

/** Puts in the vault what the retold events point to, pointing in turn to what the profile has. */
export class ContentWriter {
  private readonly written = new Set<string>();
  private characters = 0;

  constructor(
    private readonly transaction: ProfileTransaction,
    private readonly archive: Archive,
    private readonly fates: Fates,
    private readonly scrub: Scrub,
  ) {}

  async write({ events, blankNotes }: Retelling): Promise<void> {
    const { transaction, archive, fates, written } = this;
    const wanted = new Set(events.flatMap(referencesOf).map(({ id }) => id));
    for (const { id, name, isNew } of fates.sessions.values())
      if (isNew && wanted.has(id)) transaction.vault.put(id, { name } satisfies SessionContent, []);
    for (const id of blankNotes)
      transaction.vault.put(id, { text: NOTE_LEFT_OUT } satisfies NoteContent, []);

    for (const row of archive.rows.values()) {
      if (!wanted.has(row.id) || !fates.fresh.has(row.id)) continue;
      const session = fates.places.get(row.id)?.sessionId;
      transaction.vault.put(
        row.id,
        await this.contentOf(row),
        session ? [session] : this.parentsOf(row),
      );
      written.add(row.id);
      await this.flushIfFull(row);
    }
    for (const row of archive.vectors.values()) {
      const isTrue = [row.id, ...row.derivedFrom].every(
        (id) => fates.idOf(id) !== undefined && !archive.row(id).isRedacted,
      );
      if (!written.has(row.id) || !isTrue) continue;
      offerVectors(
        transaction,
        row.id,
        await archive.read(ExportedVectors, row),
        this.parentsOf(row),
      );
      await this.flushIfFull(row);
    }
  }

  private parentsOf({ derivedFrom }: Row): string[] {
    return derivedFrom.flatMap((id) => this.fates.idOf(id) ?? []);
  }

  private async contentOf(row: Row): Promise<object> {
    switch (row.type) {
      case 'message':
        return this.messageOf(row);
      case 'assertion':
        return this.assertionOf(row);
      case 'candidate': {
        const { candidate, given, derivation } = await this.archive.read(ProposalContent, row);
        const amends = given?.amends && {
          ...given.amends,
          memoryId: this.memoryId(given.amends.memoryId),
        };
        return {
          candidate: this.recited(candidate),
          given: given && { ...given, amends },
          derivation: derivation && this.regrounded(derivation),
        } satisfies ProposalContent;
      }
      case 'link': {
        const { via, ends } = await this.archive.read(LinkContent, row);
        return {
          via,
          ends: ends.map((end) => ({ ...end, memoryId: this.memoryId(end.memoryId) })),
        };
      }
      case 'verdict': {
        const { reason, corrected } = await this.archive.read(VerdictContent, row);
        return { reason, corrected: corrected && this.recited(corrected) } satisfies VerdictContent;
      }
      default:
        return this.archive.read(NoteContent, row);
    }
  }

  private async messageOf({ id }: Row): Promise<MessageContent> {
    const { continues, knownByTime, ...message } = await this.archive.message(id);
    const identity = this.fates.identities.get(id);
    if (!identity) throw new Error(`Message ${id} has not been placed.`);
    const isScratchpad = this.archive.parts.get(id)?.origin === 'scratchpad';
    const text = isScratchpad ? this.scrub.scrubbedScratchpad(message.text) : message.text;
    return { ...message, text, key: identity.key, fingerprint: identity.fingerprint };
  }

  private async assertionOf(row: Row): Promise<AssertionContent> {
    const said = this.scrub.scrubbed(await this.archive.read(AssertionContent, row));
    const [first, ...rest] = said.sources;
    const sources: AssertionContent['sources'] = [
      this.sourceOf(first),
      ...rest.map((each) => this.sourceOf(each)),
    ];
    return {
      ...said,
      sources,
      amends: said.amends && this.memoryId(said.amends),
      derivation: said.derivation && this.regrounded(said.derivation),
    };
  }

  private regrounded<Derived extends Derivation>(derivation: Derived): Derived {
    return {
      ...derivation,
      restsOn: derivation.restsOn.map(({ memoryId }) => ({ memoryId: this.memoryId(memoryId) })),
    };
  }

  private sourceOf(source: CitedMessage): CitedMessage {
    const { messageId } = source;
    const session = this.fates.sessions.get(this.archive.parts.get(messageId)?.sessionId ?? '');
    const place = this.fates.places.get(messageId);
    if (!session || !place) throw new Error(`Message ${messageId} has not been placed.`);
    return { ...source, ...place, sessionName: session.name, messageId: this.messageId(messageId) };
  }

  private recited(candidate: Candidate): Candidate {
    const citations = candidate.citations.map(({ messageId, quote }) => ({
      messageId: this.messageId(messageId),
      quote,
    }));
    return { ...candidate, citations };
  }

  private messageId(id: MessageId): MessageId {
    return MessageId.parse(this.fates.idOf(id) ?? id);
  }

  private memoryId(id: MemoryId): MemoryId {
    return MemoryId.parse(this.fates.idOf(id) ?? id);
  }

  private async flushIfFull({ spot }: Row): Promise<void> {
    if ((this.characters += spot.to - spot.from) < HELD_CHARACTERS) return;
    await this.transaction.vault.flush();
    this.transaction.vault.forget();
    this.characters = 0;
  }
}
