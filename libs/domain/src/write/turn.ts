import type { MessageId, Moment, PartOrigin } from '#contracts';

/** The subject that "I" resolves to when a human speaker has no name. */
export const UNNAMED_HUMAN: string = 'user';

/** A message as the stages read it: one voice, one text. */
export interface Turn {
  readonly id: MessageId;
  readonly origin: PartOrigin;
  readonly speaker: string | null;
  readonly text: string;
  readonly said: Moment;
}

/** System text, reasoning, summaries and Annals' own injected text never prove anything. */
export function mayBeEvidence(origin: PartOrigin): boolean {
  return isHuman(origin) || origin === 'assistant' || origin === 'tool';
}

export function isHuman(origin: PartOrigin): boolean {
  return origin === 'human' || origin === 'remembered';
}
