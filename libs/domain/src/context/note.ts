import type { PartOrigin } from '#contracts';
import { isHuman, UNNAMED_HUMAN } from '../write/turn.js';

/** In the order in which a summary lists them. */
export const NOTE_KINDS = ['goal', 'constraint', 'decision', 'figure', 'open', 'other'] as const;
export type NoteKind = (typeof NOTE_KINDS)[number];

/** Where a message is stored. */
export interface TurnPlace {
  readonly session: string;
  readonly turn: number;
}

/** One sentence of a conversation, word for word, which is how it can be held against its source. */
export interface Note {
  readonly kind: NoteKind;
  readonly text: string;
  /** As `voiceName` gives it. */
  readonly from: string;
  /** Null for words that only the caller has. */
  readonly place: TurnPlace | null;
  /** The message of this request that it is from, if it is from one. */
  readonly index?: number | undefined;
}

export type CountTokens = (text: string) => number;

const MACHINES: ReadonlySet<string> = new Set('assistant tool system summary derived'.split(' '));

/** A name must not let a tool pass for a person, nor a person for the system. */
export function voiceName(origin: PartOrigin, speaker: string | null): string {
  if (!isHuman(origin)) return origin;
  if (speaker === null) return UNNAMED_HUMAN;
  return MACHINES.has(speaker.trim().toLowerCase()) ? `${speaker} (${UNNAMED_HUMAN})` : speaker;
}

export function isByPerson({ from }: Pick<Note, 'from'>): boolean {
  return !MACHINES.has(from);
}
