import type { NamespaceSettings } from '#contracts';
import {
  buriedBy,
  findInstructions,
  groupBy,
  isHuman,
  type Note,
  type Spoken,
  takeNotes,
} from '#domain';
import { screen } from '#screen';
import { fingerprintOf, type ProfileHandle, type ProfileView } from '#store';
import { type ReadMessage, readMessages } from '#transcripts';
import { readIfConsenting } from './consenting.js';
import type { Conversation, Entry } from './conversation.js';
import { spokenOf, talkOf } from './stored-turns.js';

/** Far more than a summary ever has. */
const MAX_CARRIED = { notes: 1000, sessions: 20 } as const;
/** A longer result is data, and its call stands for it. */
const MAX_NOTED_RESULT: number = 4000;

export interface Whereabouts {
  readonly profile: ProfileHandle | null;
  readonly settings: NamespaceSettings;
  readonly session: string;
  /** For a user's messages without a name. */
  readonly speaker?: string | undefined;
}

/**
 * Takes notes of a conversation, and lets the store decide which may stand. A summary is kept only
 * by the caller, so this is how erasing, forgetting and superseding reach it.
 */
export class NoteTaker {
  constructor(
    private readonly conversation: Conversation,
    private readonly where: Whereabouts,
  ) {}

  /** Those of a summary's notes that their stored turns still bear out, and those of turns never stored. */
  async stillTrue(carried: readonly Note[]): Promise<Note[]> {
    const notes = carried.slice(0, MAX_CARRIED.notes);
    const places = groupBy(
      notes.flatMap(({ place }) => place ?? []),
      ({ session }) => session,
    );
    const borneOut = new Set<string>();
    const keyOf = ({ place, from, text }: Note): string => JSON.stringify([place, from, text]);
    for (const [session, own] of [...places].slice(0, MAX_CARRIED.sessions)) {
      // With the turns before each, since a reply is judged by what it answers.
      const positions = own.flatMap(({ turn }) => [turn - 2, turn - 1, turn]);
      const turns = await this.read(async (view) => {
        const stored = await view.sessions.named(session);
        return spokenOf(view, session, stored ? await view.messages.at(stored.id, positions) : []);
      });
      for (const note of takeNotes(turns ?? [])) borneOut.add(keyOf(note));
    }
    const standing = notes.filter((note) => note.place === null || borneOut.has(keyOf(note)));
    return Promise.all(
      standing.map(async (note) =>
        note.place ? note : { ...note, text: await this.screened(note.text) },
      ),
    );
  }

  /** Of the session's stored turns that are not among the messages. */
  async ofUnsent(): Promise<Note[]> {
    const talk = await this.read((view) => talkOf(view, this.where.session));
    const sent = new Set(
      this.conversation.entries.flatMap(({ parts }) => parts.map((p) => p.text)),
    );
    const repeated = new Set(talk?.filter(({ text }) => sent.has(text)).map((t) => t.place?.turn));
    return takeNotes(talk ?? []).filter(({ place }) => !repeated.has(place?.turn));
  }

  /** A message that is stored is read from the store, and one that has been erased gives none. */
  async of(entries: readonly Entry[]): Promise<Note[]> {
    if (entries.length === 0) return [];
    const messages = await this.asStored(entries);
    const turns = await this.read((view) => this.lookUp(view, messages));
    return takeNotes(turns ?? messages.flatMap((message) => this.unstored(message)));
  }

  private async lookUp(view: ProfileView, messages: readonly ReadMessage[]): Promise<Spoken[]> {
    const { session } = this.where;
    const known = messages.map((message) => ({
      message,
      fingerprint: fingerprintOf(message, session, view.key),
      key: null,
      inSequence: true,
    }));
    const stored = await view.messages.withFingerprints(known.map((each) => each.fingerprint));
    const spoken = await spokenOf(view, session, stored);
    const byWords = new Map(stored.map((each, at) => [each.fingerprint + each.text, spoken[at]]));
    const isErased = buriedBy(await view.erased.tombstonesFor(known));
    return known.flatMap((each) => {
      const { message, fingerprint } = each;
      const found = message.parts.flatMap(({ text }) => byWords.get(fingerprint + text) ?? []);
      if (found.length > 0) return found.map((turn) => ({ ...turn, index: message.index }));
      return isErased(each) ? [] : this.unstored(message);
    });
  }

  private unstored({ parts, speaker, index }: ReadMessage): Spoken[] {
    const ofHumans = this.where.settings.policy.quarantineHumanInstructions;
    return parts.map((part) => {
      const barred = findInstructions(part, { ofHumans });
      return { ...part, speaker, barred, place: null, index };
    });
  }

  /** The messages as ingest would store them. */
  private async asStored(entries: readonly Entry[]): Promise<ReadMessage[]> {
    const wanted = new Set(entries.map(({ index }) => index));
    const { messages, named } = this.conversation;
    const isData = ({ parts }: ReadMessage): boolean =>
      parts.every(({ origin, text }) => origin === 'tool' && text.length > MAX_NOTED_RESULT);
    const all: ReadMessage[] = [];
    for (const message of readMessages(messages, 'skip', named).messages) {
      if (!wanted.has(message.index) || isData(message)) continue;
      const parts = await Promise.all(
        message.parts.map(async (part) => ({ ...part, text: await this.screened(part.text) })),
      );
      const lent = parts[0] && isHuman(parts[0].origin) ? this.where.speaker : null;
      all.push({ ...message, parts, speaker: message.speaker ?? lent ?? null });
    }
    return all;
  }

  private async screened(text: string): Promise<string> {
    return (await screen(text, this.where.settings.policy)).text;
  }

  private async read<Read>(read: (view: ProfileView) => Promise<Read>): Promise<Read | null> {
    return readIfConsenting(this.where.profile, this.where.settings, read);
  }
}
